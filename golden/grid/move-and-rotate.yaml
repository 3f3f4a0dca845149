# A stack may neither leave the grid nor cover another, and `rotate` does not look for a better spot.
include: [../../fixtures/survival.yaml]
show: [steps]
script: |
  rotate axe
  expect refused blocked
  move axe to 3,1 rotated=true
  expect refused blocked
  move axe to 0,2 rotated=true
  inspect axe
  move pine to 0,0
  rotate pine
  expect /entities/survivor/inventory/stacks/1/rotated == true
