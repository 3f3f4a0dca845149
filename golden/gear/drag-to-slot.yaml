# Moving a stack to or from an equipment slot follows the rules of wearing.
include: [../../fixtures/arpg.yaml]
show: [steps]
script: |
  move iron to head
  expect refused not-equippable
  move sword to head
  expect refused slot-mismatch
  move sword to weapon2
  expect stat damage == 10
  move weapon2 to 9,4
  expect refused blocked
  move weapon2 to 9,3
  expect stat damage == 2
