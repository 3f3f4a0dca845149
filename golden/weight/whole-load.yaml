# The hero's limit of 12 covers the bag and the equipment together.
include: [../../fixtures/town.yaml]
show: [steps]
script: |
  add Shield_01 equip=auto
  add Pelt 10
  add Short sword
  expect refused weight-limit
  unequip Shield_01
