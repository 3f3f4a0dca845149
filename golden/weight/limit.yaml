# The survivor carries 5 of at most 12. A refused transfer leaves both sides alone.
include: [../../fixtures/survival.yaml]
show: [steps]
script: |
  take rifle from crate
  take tent from crate
  expect refused weight-limit
  expect /entities/crate/inventory/stacks/0/item == "tent"
  add meat 10 partial
  expect /entities/survivor/inventory/weight == 12
