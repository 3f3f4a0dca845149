# What a text agent needs in order to begin.
include: [../../fixtures/adventure.yaml]
show: [steps]
script: |
  goal
  look
  go north
  look machine
  look rat
  expect refused not-here
