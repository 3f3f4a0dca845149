# `$item` is the pick that was used, not the spare in the bag.
show: [steps]
items:
  pick: {maxDurability: 10, equip: {slot: mainhand}, hooks: {use: [degrade $item 4]}}
entities:
  hero: {character: {}, inventory: {contents: [pick]}, equipment: {worn: {mainhand: pick}}}
script: |
  use mainhand
