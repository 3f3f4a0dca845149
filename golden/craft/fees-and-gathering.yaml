# A recipe can cost coins, take only plain copies, or need nothing at all.
include: [../../fixtures/town.yaml]
show: [steps]
script: |
  recipes
  add Pelt data={"brand": "mine"}
  add Pelt
  craft belt
  add Pelt
  craft belt
  expect coins == 45
  go north
  craft forage 3
