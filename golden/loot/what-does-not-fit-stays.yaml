# Only five more arrows fit, so seven stay on the ground.
include: [../../fixtures/basics.yaml]
show: [steps]
entities:
  hero: {character: {bagSlots: 4}}
script: |
  add arrow 15
  walk to pile
  expect /entities/pile/loot/count == 7
  take pile
  expect refused no-space
