# A save holds those who have left a room, as far as `save.include` covers them.
show: [steps]
save: {include: [inventory]}
items:
  key: {}
entities:
  hero: {inventory: {slots: 1}, wallet: {}}
script: |
  join ana
  add key to ana
  pay 5 to ana
  leave ana
  save
  reload
  join ana
  as ana expect has key and coins == 0
