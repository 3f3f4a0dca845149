# Two players reach for the same loot. The room runs their steps in the order they arrived.
include: [../../fixtures/basics.yaml]
show: [steps]
entities:
  hero: {character: {bagSlots: 3}}
script: |
  join ana
  join ben
  send ben take pile
  send ana take pile
  sync
  as ben expect count arrow == 12
  as ana expect not has arrow
