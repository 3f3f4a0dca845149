items:
  key: {tags: [brass]}
  ring: {equip: {slot: ring}, tags: [brass]}
  crown: {}
  pouch: {entity: {container: {open: true}, inventory: {contents: [key]}}}
entities:
  hero: {character: {}, inventory: {contents: [pouch, ring]}}
  rat: {health: 1, hooks: {death: [despawn $self]}}
show: [steps]
script: |
  expect owns key and not has key
  expect count tag=brass == 1 and owns tag=brass 2
  expect (has key or has ring) and not (dead rat or wearing ring)
  expect solvable (has key and dead rat) and not solvable (has crown)
  hit rat
  expect dead rat
