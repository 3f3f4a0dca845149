# What Ana does to the door is public; the key that she does it with is not.
include: [../../fixtures/basics.yaml]
show: [steps]
entities:
  hero: {character: {bagSlots: 3}}
script: |
  join ana
  add key to ana
  send ana unequip feet
  expect refused empty-slot
  send ana use 0 on door
  sync
  expect /entities/door/lock/open == true
