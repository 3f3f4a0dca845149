# A second dose restarts a buff; it does not double it.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  add haste 2
  use haste
  expect stat speed == 9
  wait 6
  use haste
  expect stat speed == 9
  wait 9
  expect stat speed == 9
  wait 1
  expect stat speed == 6
