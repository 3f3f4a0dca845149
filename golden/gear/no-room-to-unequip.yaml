# With no empty slot, the boots stay on.
include: [../../fixtures/basics.yaml]
show: [steps]
entities:
  hero: {character: {bagSlots: 3}}
script: |
  wear boots
  add sword
  unequip boots
  expect refused no-space
  expect wearing boots
