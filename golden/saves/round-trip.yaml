# Loading restores the bag, the gear and the timers, and never doubles a modifier.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  wear boots
  use potion
  walk to pile
  hash
  reload
  reload
  hash
  expect stat speed == 7.2
  expect /entities/pile == null
  use potion
  expect refused cooldown
