# A socketed sword lies turned in the grid of a locked chest on a table, and is still there after a reload.
show: [steps]
items:
  sword:
    displayName: Sword
    height: 3
    weight: 3
    sockets: 1
    equip: {slot: mainhand, modifiers: {damage: {flat: 8}}}
  ruby: {displayName: Ruby, gem: {modifiers: {damage: {percent: 0.5}}}}
  key: {displayName: Key, tags: [key]}
  chest: {displayName: Chest}
entities:
  hero:
    character: {bagSlots: 2}
    inventory: {contents: [sword, ruby]}
    sections:
      keyring: {slots: 1, filters: [{tags: [key]}], contents: [key]}
  table:
    name: Table
    supporter: {}
    inventory: {slots: 1, contents: [{entity: chest}]}
  chest:
    item: chest
    container: {open: true}
    lock: {accepts: key, open: true}
    inventory: {grid: {columns: 3, rows: 2}, maxWeight: 5}
script: |
  socket ruby in sword
  put sword in chest
  close chest
  set chest.lock.open false
  hash
  reload
  hash
  expect /entities/chest/heldBy == "table"
  expect /entities/chest/inventory/stacks/0/rotated == true
  open chest
  expect refused locked
  use keyring:0 on chest
  open chest
  take sword from chest
  equip sword
  expect stat damage == 12
