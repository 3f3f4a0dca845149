# A wand spends charges, and stays in the bag when they run out.
include: [../../fixtures/arpg.yaml]
show: [steps]
script: |
  add wand
  use wand
  use wand
  use wand
  expect refused no-charges
  expect has wand and health == 100
