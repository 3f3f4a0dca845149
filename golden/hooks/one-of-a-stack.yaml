# Only the pick that was used wears. It leaves its stack for free room, and then for the ground.
items:
  pick: {maxStack: 5, maxDurability: 3, hooks: {use: [degrade $item 1]}}
entities:
  hero: {character: {bagSlots: 2}, inventory: {contents: [{item: pick, count: 5}]}}
show: [steps, state]
script: |
  use 0
  use 1
  use 0
  degrade 0 1
