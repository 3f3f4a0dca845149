# Modifiers belong to the slot, so two identical rings count twice and come off one at a time.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  add ring
  equip ring
  add ring
  equip ring
  expect stat speed == 8
  unequip ring1
  expect stat speed == 7
  # A stack of rings goes on whole, and counts once.
  add ring 2
  equip ring
  expect /entities/hero/equipment/ring1/count == 3
  expect stat speed == 8
