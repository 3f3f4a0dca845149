# What is in a sack weighs on whoever carries the sack.
show: [steps]
items:
  brick: {maxStack: 10, weight: 2}
  sack:
    weight: 1
    entity: {container: {open: true}, inventory: {slots: 2}}
entities:
  hero:
    inventory: {slots: 2, maxWeight: 6, contents: [sack]}
script: |
  add brick 2 to sack-1
  add brick to sack-1
  expect refused weight-limit
  drop sack
  add brick to sack-1
  take sack-1
  expect refused weight-limit
