# What a despawned entity held is left where it stood.
include: [../../fixtures/adventure.yaml]
show: [steps]
script: |
  spawn basket {"supporter": {}, "inventory": {"slots": 2, "contents": ["seed"]}}
  teleport basket to pond
  despawn basket
  expect /entities/loot-1/at == "pond"
  expect /entities/loot-1/loot/item == "seed"
