# Some recipes must be learned from an item first.
include: [../../fixtures/arpg.yaml]
show: [steps]
script: |
  add iron
  craft helm
  expect refused not-learned
  learn formula
  craft helm
  expect has helm
  add formula
  learn formula
  expect refused no-change
