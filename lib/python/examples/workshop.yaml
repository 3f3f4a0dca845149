# Twelve recipes that compete for six materials.
items:
  log: {maxStack: 64}
  ore: {maxStack: 64}
  coal: {maxStack: 64}
  flax: {maxStack: 64}
  hide: {maxStack: 64}
  sand: {maxStack: 64}
  plank: {maxStack: 64}
  stick: {maxStack: 64}
  ingot: {maxStack: 64}
  rope: {maxStack: 64}
  glass: {maxStack: 64}
  torch: {maxStack: 64}
  axe:
  bow:
  shield:
  lantern:
  saddle:
  spyglass:

recipes:
  plank: {inputs: [log], outputs: [{item: plank, count: 2}]}
  stick: {inputs: [plank], outputs: [{item: stick, count: 2}]}
  ingot: {inputs: [ore, coal], outputs: [ingot]}
  rope: {inputs: [{item: flax, count: 2}], outputs: [rope]}
  glass: {inputs: [sand, coal], outputs: [glass]}
  torch: {inputs: [stick, coal], outputs: [torch]}
  axe: {inputs: [stick, ingot], outputs: [axe]}
  bow: {inputs: [{item: stick, count: 2}, rope], outputs: [bow]}
  shield: {inputs: [{item: plank, count: 2}, ingot], outputs: [shield]}
  lantern: {inputs: [torch, glass, ingot], outputs: [lantern]}
  saddle: {inputs: [hide, rope, ingot], outputs: [saddle]}
  spyglass: {inputs: [glass, ingot, hide], outputs: [spyglass]}

entities:
  hero: {inventory: {slots: 20}}
