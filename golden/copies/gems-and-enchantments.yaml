# Gems and enchantments change a worn item's modifiers at once.
include: [../../fixtures/arpg.yaml]
show: [steps]
script: |
  equip sword
  socket iron in sword
  expect refused not-a-gem
  socket ruby in sword
  socket ruby in sword
  socket ruby in sword
  expect refused no-socket
  expect stat damage == 15
  enchant sword keen
  expect stat damage == 16.5
  unsocket sword
  expect stat damage == 13.75 and count ruby == 2
