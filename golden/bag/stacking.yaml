# `add` tops up the stacks that are there before it starts another; `remove` works from the first slot on.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  add potion 6
  expect /entities/hero/inventory/slots/0/count == 5
  expect count potion == 8
  remove potion 6
  count potion
  has potion
  remove potion 9 exact
  expect refused missing-items
  remove potion 9
  expect not has potion
