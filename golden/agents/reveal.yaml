# With `reveal`, `details` shows the other places, what is shut away, what things drop and do, and when the task is lost.
items:
  key: {displayName: Key, tags: [key], use: {consume: true}}
  ring: {displayName: Ring}
  saw: {displayName: Saw, maxDurability: 3}
  tooth: {displayName: Tooth}
lootTables:
  rat: {entries: [{item: tooth, chance: 0.5, count: 2}]}
entities:
  hero: {character: {}, at: hall, health: 5, inventory: {contents: [saw]}}
  hall: {name: Hall, place: {exits: {down: crypt}}}
  crypt: {name: Crypt, place: {}}
  chest: {name: Chest, at: crypt, container: {}, lock: {accepts: key}, inventory: {contents: [ring]}}
  rat: {name: Rat, at: crypt, health: 2, drops: rat}
  witch: {name: Witch, at: hall, target: {}, hooks: {accept: [add key to $actor]}}
goal: has ring
task: {instruction: Fetch the heirloom., fail: dead rat, reveal: true}
show: steps
script: |
  details
