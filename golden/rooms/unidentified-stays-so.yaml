# No message of a room tells what an unidentified copy is.
show: [steps]
items:
  cursed: {displayName: Cursed blade, unidentified: Dull blade}
entities:
  hero: {inventory: {slots: 1}}
  floor: {loot: {item: cursed, data: {curse: doom}}}
script: |
  join ana
  send ana take Dull blade
  send ana can identify 0
  sync
