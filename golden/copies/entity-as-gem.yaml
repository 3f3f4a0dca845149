# An entity that is a gem is spent in its socket, and comes out as a plain copy.
show: [steps]
items:
  ruby: {gem: {}}
  blade: {sockets: 2}
entities:
  hero: {character: {}, inventory: {contents: [blade]}}
  eye: {name: Idol's eye, item: ruby}
script: |
  take eye
  socket eye in blade
  expect /entities/eye == null
  unsocket blade
