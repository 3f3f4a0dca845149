# Each container has its own idea of an item's size and stack limit.
include: [../../fixtures/survival.yaml]
show: [steps]
script: |
  transfer crate:s3 to inventory
  expect count ammo == 70
  transfer axe to inventory
  expect refused same-inventory
  transfer crate:s2 to inventory
  expect refused no-space
  transfer pine 1 to crate
