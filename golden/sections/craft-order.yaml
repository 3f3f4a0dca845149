# Ingredients come from storage, then the hotbar, and never from the backpack.
include: [../../fixtures/sandbox.yaml]
show: [steps]
script: |
  add stone 2 to storage
  add plank 2 to backpack
  craft pickaxe
  expect refused missing-items
  craft planks
  craft pickaxe
  expect /entities/player/sections/hotbar/slots/1/count == 59
