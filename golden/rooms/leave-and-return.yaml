# A player first joins with an empty bag, and gets her own back when she returns.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  join ana
  as ana expect not has potion
  add sword to ana
  leave ana
  expect /entities/ana == null
  join ana
  as ana expect has sword
