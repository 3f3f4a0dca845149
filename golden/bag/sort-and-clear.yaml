# `sort` joins split stacks and orders them by item id.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  split potion 1 to 9
  add arrow 3
  sort
  expect /entities/hero/inventory/slots/3 == {"item": "potion", "count": 2}
  clear
  expect not has key
