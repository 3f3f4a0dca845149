# A designer asks how many kills a hide takes, what a dagger costs, and what the best gear is.
items:
  ore: {price: 4, maxStack: 99}
  bar: {price: 10}
  hide: {price: 6}
  dagger: {price: 60, equip: {slot: mainhand, modifiers: {damage: {flat: 3}}}}
  band: {price: 25, equip: {slot: ring, modifiers: {damage: {percent: 0.1}}}}
  star: {}
recipes:
  smelt: {inputs: [{item: ore, count: 2}], outputs: [bar], coins: 1, seconds: 3}
  forge: {inputs: [{item: bar, count: 2}, hide], outputs: [dagger], seconds: 10}
lootTables:
  wolf: {entries: [{item: hide, chance: 0.1, count: [1, 3]}]}
entities:
  hero: {character: {}, stats: {damage: 2}}
  smith: {shop: {endless: [ore]}}
  wolf: {health: 8, drops: wolf}
show: steps
script: |
  odds wolf item=hide
  drops hide
  expect value/0/killsFor90 <= 25
  cost dagger
  expect value/coins < 25
  cost star
  expect refused unobtainable
  best damage
  best damage budget=90
