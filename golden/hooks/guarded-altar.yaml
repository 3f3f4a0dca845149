# A `take` hook guards every way out of its holder.
items:
  idol: {price: 100, salvage: [gold]}
  gold: {}
entities:
  hero: {character: {}, wallet: {}}
  fence: {shop: {}}
  altar:
    supporter: {}
    inventory: {contents: [idol]}
    hooks: {take: [if not has gold in $actor then refuse guarded, remove gold from $actor]}
show: [steps]
script: |
  take idol
  sell altar:0
  drop altar:0
  move altar:0 to altar:1
  add gold
  sell altar:1
