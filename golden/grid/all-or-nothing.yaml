# Unlike a slot bag, a grid takes or gives the whole amount unless told `partial`.
include: [../../fixtures/survival.yaml]
show: [steps]
script: |
  add moss 100
  expect refused no-space
  remove cloth 6
  expect refused missing-items
  remove cloth 6 partial
  expect not has cloth
