# A small adventure: the key is in the chest, the gem behind the door.
items:
  potion:
    displayName: Potion of healing
    maxStack: 5
    use: {consume: true, cooldownSeconds: 2, effects: [{type: heal, amount: 25}]}
  boots:
    displayName: Swift boots
    equip: {slot: feet, modifiers: {speed: {percent: 0.2}}}
  coin: {displayName: Coin, maxStack: 1000}
  key: {displayName: Gold key, tags: [key], use: {consume: true}}
  gem: {displayName: Gem}
  crown: {displayName: Crown}
recipes:
  crown: {inputs: [{item: gem}, {item: coin, count: 3}], outputs: [crown]}
entities:
  hall: {place: {exits: {down: {to: cellar, door: door}}}}
  cellar: {place: {exits: {up: {to: hall, door: door}}}}
  door: {name: Door, at: hall, lock: {accepts: key}}
  chest: {name: Chest, at: hall, container: {}, inventory: {slots: 4, contents: [key]}}
  prize: {at: cellar, loot: gem}
  hero:
    at: hall
    character: {bagSlots: 4}
    health: {current: 50, maximum: 100}
    stats: {speed: 6}
goal: has gem
