# A potion heals up to the maximum, and the next one must wait two seconds.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  damage 5
  heal 35
  use potion
  expect health == 100
  use potion
  expect refused cooldown
  wait 1.999
  use potion
  expect refused cooldown
  wait 0.001
  use potion
  expect not has potion
  use 0
  expect refused empty-slot
