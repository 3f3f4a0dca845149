# A smaller bag keeps the slots that remain; whatever lay beyond them lands on the ground.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  resize 2
  expect not has key
  expect /entities/loot-1/loot/item == "key"
  resize 4
  take key
  # An entity without a bag is given one.
  as door resize 1
  add arrow to door
