# Stacks of a retired item stay in the bag, go by their id and do nothing.
include: [../../fixtures/basics.yaml]
show: [steps, tree]
script: |
  unregister potion
  expect fact "carrying potion ×2"
  use potion
  expect refused no-effect
  try add potion
  expect refused unknown-item
