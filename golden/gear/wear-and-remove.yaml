# A worn item changes stats until it comes off.
include: [../../fixtures/basics.yaml]
script: |
  wear boots
  expect stat speed == 7.2
  unequip feet
  expect stat speed == 6
  equip potion
  expect refused not-equippable
  equip boots to head
  expect refused slot-mismatch
  press boots   # a click wears what can be worn...
  press potion  # ...and uses anything else
  expect wearing boots and health == 75
