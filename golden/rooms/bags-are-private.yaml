# Ben sees that Ana is faster, but not what she wears or carries.
include: [../../fixtures/basics.yaml]
show: [steps]
entities:
  hero: {character: {bagSlots: 3}}
script: |
  join ana
  join ben
  add boots to ana
  sync
  send ana wear boots
  sync
  view ben
