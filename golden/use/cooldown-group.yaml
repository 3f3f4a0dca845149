# Items in one cooldown group hold each other up.
include: [../../fixtures/basics.yaml]
show: [steps]
items:
  potion: {use: {cooldownGroup: drinks}}
  haste: {use: {cooldownGroup: drinks, cooldownSeconds: 5}}
script: |
  add haste
  use haste
  use potion
  expect refused cooldown
  expect /entities/hero/cooldowns/drinks == 5
  wait 5
  use potion
  expect ok
