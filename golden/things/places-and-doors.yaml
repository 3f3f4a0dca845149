# She reaches only what is in her place, and leaves only by its exits.
include: [../../fixtures/adventure.yaml]
show: [steps]
script: |
  open jar
  expect refused not-here
  go cellar
  expect refused no-exit
  go kitchen
  go east
  expect refused locked
  add key
  use key on door
  go east
  expect at greenhouse
  look
