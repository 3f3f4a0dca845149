# Copies stack only when their data is equal.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  add potion data={"brewed": "dawn"}
  add potion data={"brewed": "dawn"}
  add potion data={}
  merge 3 to 0
  expect refused different-items
  expect count potion == 5
  split 3 1
  expect /entities/hero/inventory/slots/4/data/brewed == "dawn"
  remove potion 2 data={"brewed": "dawn"}
  expect count potion == 3
