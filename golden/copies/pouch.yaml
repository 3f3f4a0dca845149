# A pouch keeps its contents wherever it goes, and cannot end up inside itself.
include: [../../fixtures/arpg.yaml]
show: [steps]
script: |
  put ruby 2 in pouch-1
  expect count ruby == 1
  add pouch to pouch-1
  transfer pouch to pouch-2
  expect refused cycle
  remove pouch
  expect refused not-empty
  drop pouch
  expect /entities/pouch-1/heldBy == null
  take pouch-1
  expect /entities/pouch-1/inventory/slots/0/count == 2
