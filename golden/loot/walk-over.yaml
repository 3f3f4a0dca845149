# Walking picks up the loot along the way.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  walk 0 0 5
  expect not has arrow
  walk 0 0 0
  walk 8 0 0
  expect count arrow == 12
  expect /entities/pile == null
