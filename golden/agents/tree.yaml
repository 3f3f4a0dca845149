# The tree lists facts and actions. Each action can be sent back as it is printed.
include: [../../fixtures/basics.yaml]
show: [steps, tree]
script: |
  tree
  wear Swift boots
  use Potion of healing
  expect fact "wearing Swift boots"
  expect fact "carrying Potion of healing ×1"
