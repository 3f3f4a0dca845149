# The pickaxe may go to the hotbar, but the swap would put stone among the tools.
include: [../../fixtures/sandbox.yaml]
show: [steps]
script: |
  move tools:0 to hotbar:1
  expect refused filtered
  move tools:0 to hotbar:3
  expect ok
