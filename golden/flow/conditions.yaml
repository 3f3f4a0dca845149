# `if` runs its step only when the condition holds.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  if health < 60 and has potion then use potion
  wait 2
  if health < 60 and has potion then use potion
  expect count potion == 1
  expect has sword or not wearing boots
