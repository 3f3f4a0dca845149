# An input may offer a choice of items; `using` says which to spend first.
include: [../../fixtures/survival.yaml]
show: [steps]
script: |
  add moss 3
  craft bandage using=moss
  expect count moss == 1 and count cloth == 5
  craft bandage 4
  expect refused missing-items
  craft bandage 3
  expect count bandage == 4
