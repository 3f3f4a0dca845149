# She can see through the jar, but must open it to reach inside.
include: [../../fixtures/adventure.yaml]
show: [steps]
script: |
  go north
  look table
  look jar
  take token from jar
  expect refused closed
  take jar
  open jar
  take token from jar
  put jar on table
  expect has token and /entities/jar/heldBy == "table"
