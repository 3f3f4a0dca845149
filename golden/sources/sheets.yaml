# Items and recipes come from two sheets, and the scene lays one change over them.
include: [../../fixtures/forge.yaml]
items:
  200: {equip: {modifiers: {damage: {percent: 0.5}}}}
show: [steps, state]
script: |
  buy Iron ore 3
  buy Charcoal
  craft smelt
  craft spear
  expect refused missing-items
  buy Ash pole 2
  craft spear
  wear Spear
  expect stat damage == 10.5
