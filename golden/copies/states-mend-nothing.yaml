# A used copy keeps its fraction where its durability would make the new item full.
show: [steps]
items:
  torch: {maxDurability: 10, states: {lit: flame}}
  flame: {maxDurability: 3, states: {out: torch}}
entities:
  hero: {character: {}, inventory: {contents: [torch]}}
script: |
  degrade torch 6
  transform torch to lit
  transform flame to out
