# What `move` does depends on what the destination holds.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  move boots to 5     # nothing: a plain move
  move key to 5       # something else: a swap
  add potion 5
  move 0 to 1         # the same item: tops it up and leaves the rest
  expect /entities/hero/inventory/slots/0/count == 2
  merge 0 to 1
  expect refused stack-full
  split 1 4 to 0
  expect refused slot-occupied
  split 1 4 to 8
  merge 0 to 1
  expect count potion == 7
  move 1 to 1
  expect refused same-stack
  move 1 to 99
  expect refused no-such-slot
