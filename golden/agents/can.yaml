# `can` gives the result that a step would have, and changes nothing.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  can use potion
  can wear key
  expect health == 50 and count potion == 2
