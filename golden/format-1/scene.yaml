# A scene of format 1 loads as it always has.
include: [../../fixtures/format-1/scene.yaml]
show: [state, tree]
script: |
  expect at garden
