# What is in a section with `equips` counts as worn, and `wear` puts it there.
include: [../../fixtures/sandbox.yaml]
show: [steps]
script: |
  wear helmet
  expect wearing helmet and stat defence == 2
  unequip helmet
  expect stat defence == 0
