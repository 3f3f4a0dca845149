# Weights are exact: three tenths fit a limit of 0.3.
show: [steps]
items:
  feather: {maxStack: 10, weight: 0.1}
entities:
  hero:
    inventory: {slots: 1, maxWeight: 0.3}
script: |
  add feather 3 exact
  add feather
  expect refused weight-limit
  inspect inventory
