# Three answers to a reward that does not fit: take part of it, take none, or drop the rest.
include: [../../fixtures/basics.yaml]
show: [steps]
entities:
  hero: {character: {bagSlots: 3}}
script: |
  add potion 5 exact
  expect refused no-space
  add potion 5
  expect count potion == 5
  add sword
  expect refused no-space
  add sword overflow=drop source="quest reward"
  expect /entities/loot-1/loot/item == "sword"
