# Try two futures from one moment, then start again.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  wear boots
  checkpoint dressed
  use potion
  restore dressed
  expect health == 50 and wearing boots
  drop key
  restore dressed
  expect has key
  reset
  expect not wearing boots
