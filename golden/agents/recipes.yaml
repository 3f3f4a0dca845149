# An agent can ask how to make something, and is told what it lacks.
include: [../../fixtures/survival.yaml]
show: [steps]
script: |
  recipes steak
  craft tent 2
  expect refused missing-items
