# A component brings those that it requires, and they cannot leave before it does.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  spawn barrel
  attach barrel container {"open": true}
  expect near holder
  put boots in barrel
  detach barrel holder
  expect refused required
  detach barrel container
  detach barrel holder
  expect not near holder
