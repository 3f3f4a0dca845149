# The sword's `clears` ends damage buffs when it leaves the hand.
include: [../../fixtures/sandbox.yaml]
show: [steps]
script: |
  take tonic from chest
  use tonic
  expect stat damage == 8
  select hotbar:1
  select hotbar:0
  expect stat damage == 6
