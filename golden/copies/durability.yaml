# A broken sword stays on, but gives nothing until it is repaired.
include: [../../fixtures/arpg.yaml]
show: [steps]
script: |
  equip sword
  degrade sword 12.5
  expect fact "wearing Longsword (durability 27.5/40)"
  degrade sword 99
  expect stat damage == 2
  repair sword 1
  expect stat damage == 10
  repair sword
  expect /entities/hero/equipment/weapon1/data == null
