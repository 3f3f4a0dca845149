# She can walk away from what she dropped without scooping it up again.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  drop potion 1
  walk 0 0 5
  expect count potion == 1
  walk 0 0 0
  expect count potion == 2
