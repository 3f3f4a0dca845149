# Cooking needs a fire in reach. Any wood will do as fuel.
include: [../../fixtures/survival.yaml]
show: [steps]
script: |
  go north
  take windfall
  craft steak
  expect refused requires
  go south
  can craft steak 2 using=birch
  craft steak
  expect has steak and count pine == 1
