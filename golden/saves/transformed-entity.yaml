# A portable entity that was transformed comes back as what it became, once, carried or not.
items:
  torch: {states: {lit: flame}}
  flame: {}
entities:
  hero: {character: {}}
  brand: {item: torch}
script: |
  take brand
  transform torch to lit
  reload
  drop flame
  reload
