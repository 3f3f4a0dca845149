# A mistake in a step is an error, which stops a script. `try` makes it a refusal instead.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  try add potion 0
  expect refused bad-count
  try add potion 1.5
  expect refused bad-count
  try add elixir
  expect refused unknown-item
  try add potion to wardrobe
  expect refused unknown-container
