# Bonuses add up as different pieces go on. With `single`, one cap of the stack is worn.
include: [../../fixtures/town.yaml]
show: [steps]
script: |
  add Cap_01 2
  wear Cap_01
  expect stat armour == 1
  add Belt_01 equip=auto
  expect stat armour == 3
  add Shield_01 equip=auto
  expect stat armour == 5 and stat maxHealth == 30 and /entities/hero/abilities == ["rally"]
  unequip Cap_01
