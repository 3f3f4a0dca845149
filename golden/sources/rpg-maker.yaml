# A heal counts wherever it is among the effects, a sealed slot is blocked, and what is priced 0 is not sold.
sources:
  - {file: ../../fixtures/rpg-maker/Items.json, format: rpg-maker}
  - {file: ../../fixtures/rpg-maker/Weapons.json, format: rpg-maker}
  - {file: ../../fixtures/rpg-maker/Armors.json, format: rpg-maker}
entities:
  hero:
    character: {}
    health: 100
    wallet: {coins: 0}
    inventory: {contents: [item-1, item-2, weapon-1]}
    equipment: {slots: [weapon, shield], worn: {shield: armor-1}}
  trader: {shop: {}}
show: steps
script: |
  damage 50
  use Mint tea
  wear Pike
  sell Pebble
  sell Buckler
