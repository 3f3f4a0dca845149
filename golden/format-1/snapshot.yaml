# A snapshot of format 1 brings its own catalog, hooks, clock and id counters.
include: [../../fixtures/format-1/snapshot.json]
script: |
  hash
  expect stat speed == 16.875 and stat damage == 13.75
  use potion
  expect refused cooldown
  wait 30
  expect stat speed == 8
  expect /entities/troll/health/current == 17
  open door
  go north
  open chest
  take crown from chest
  expect at vault and has crown
  drop iron 1
  expect /entities/loot-4/loot/item == "iron"
