# A save without the `inventory` part leaves the starting bag as it is.
include: [../../fixtures/basics.yaml]
show: [steps]
save: {include: [wallet]}
script: |
  clear
  pay 5
  reload
  expect coins == 15 and count potion == 2
