# Each armour slot takes only its own kind of piece.
include: [../../fixtures/sandbox.yaml]
show: [steps]
script: |
  move helmet to armour:1
  expect refused filtered
  transfer helmet to armour
  transfer chest:3 to armour
  expect /entities/player/sections/armour/slots/1/item == "cuirass"
