# An emptied bag stays empty: the starting items do not come back.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  clear
  reload
  expect not has potion
