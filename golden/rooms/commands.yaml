# A client only asks. Nothing changes until the room has checked and run her commands.
include: [../../fixtures/basics.yaml]
show: [steps]
entities:
  hero: {character: {bagSlots: 3}}
script: |
  join ana
  add potion 3 to ana
  send ana equip 2
  expect refused empty-slot
  try send ana add sword
  expect refused not-allowed
  send ana split 0 1 to 1
  send ana move 1 to 9
  send ana use 0
  send ana drop 1
  expect /entities/ana/inventory/slots/0/count == 3
  sync
  as ana expect count potion == 1
