# A batch is 1 to 1,000, and a count at most a million.
include: [../../fixtures/survival.yaml]
show: [steps]
script: |
  try craft bandage 1001
  expect refused bad-count
  try add cloth 1000001
  expect refused bad-count
  try craft raft
  expect refused unknown-recipe
