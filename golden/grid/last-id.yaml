# A grid that has used its last id can still top up the stacks that it has.
show: [steps]
items:
  nail: {maxStack: 10}
entities:
  hero:
    inventory: {grid: {}, nextId: 999999999999999}
script: |
  add nail 5
  add nail 6
  expect refused id-limit
  add nail 5
  expect count nail == 10
