# Grid stacks are known by ids, which are never used twice.
include: [../../fixtures/survival.yaml]
show: [steps]
script: |
  split s3 2
  split s5 2
  expect refused invalid-split
  merge s5 to s4
  expect refused different-items
  merge s5 to s5
  expect refused same-stack
  merge s5 to s3
  remove s5
  expect refused not-found
  split s3 1
  remove s3 2
  remove s6
