# The boss's only roll gives the sun or the moon, so with this seed one of them is out of reach.
# `respawns` is for the audit alone: play and `solve` get nothing from it.
audit: {respawns: [boss]}
items:
  sun: {}
  moon: {}
  comet: {}
  ring: {unidentified: Trinket, price: 50}
  wand: {unidentified: Trinket, price: 5}
lootTables:
  sky: {entries: [sun, moon]}
entities:
  hero: {character: {}, wallet: {coins: 20}}
  boss: {health: 1, drops: sky}
  smith: {shop: {endless: [ring, wand]}, inventory: {slots: 2}}
script: |
  solve has sun and has moon
  # No seed gives a comet, so this answer names none.
  solve has comet
  # Both wares go by one name. The second is numbered after the two slots of the stock and the first ware.
  actions
  buy smith:3
show: [steps]
