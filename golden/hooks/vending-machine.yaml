# A refusal in a hook refuses the whole step, so a full bag does not cost her a token.
include: [../../fixtures/adventure.yaml]
show: [steps]
items:
  token: {maxStack: 5}
entities:
  gardener: {at: kitchen, character: {bagSlots: 2}}
script: |
  add token 2
  use token on machine
  expect refused no-space
  expect count token == 2
  use biscuit
  use token on machine
  expect has seed and count token == 1
