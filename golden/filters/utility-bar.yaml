# Filters combine: the utility bar takes usable items, one stack of each.
include: [../../fixtures/sandbox.yaml]
show: [steps]
script: |
  transfer stone to utility
  expect refused filtered
  move apple to utility:0
  add apple to utility:1
  expect refused filtered
  add apple to utility:0
  expect /entities/player/sections/utility/slots/0/count == 4
