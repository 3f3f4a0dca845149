# This game saves only the inventory: health starts afresh and the loot is back.
include: [../../fixtures/basics.yaml]
show: [steps]
save: {include: [inventory]}
entities:
  hero: {character: {bagSlots: 4}}
script: |
  use potion
  wear boots
  take pile
  save
  reload
  expect count potion == 1 and wearing boots and has arrow
  expect health == 50
  expect /entities/pile/loot/count == 12
