# A selected tool wins over the hotbar, and stats follow what is in hand.
include: [../../fixtures/sandbox.yaml]
show: [steps]
script: |
  hand
  expect stat damage == 6
  select tools:0
  hand
  expect stat damage == 1 and stat mining == 3
  select tools:none
  expect stat damage == 6
  select hotbar:3
  hand
