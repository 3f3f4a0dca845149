# `change` runs once for each container that a step changed, whatever the verb.
include: [../../fixtures/sandbox.yaml]
show: [steps]
entities:
  player:
    hooks:
      change: [say $container changed]
script: |
  add stone 100
  degrade sword 1
  move helmet to armour:0
  move stone to armour:1
  expect refused filtered
