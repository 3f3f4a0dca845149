# The loaded bag has the scene's size or the saved one, whichever is larger.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  resize 20
  move key to 19
  reload
  expect /entities/hero/inventory/slots/19/item == "key"
  move key to 2
  resize 3
  reload
  move key to 15
  expect ok
