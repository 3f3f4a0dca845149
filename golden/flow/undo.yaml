# `undo` skips over questions and refusals.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  wear boots
  use potion
  use potion
  undo
  expect health == 50 and wearing boots
  undo
  undo
  expect refused no-change
