# `actions` lists only what would succeed now: the potion drops out while it cools down.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  actions
  use potion
  actions
