# A save has only what play has changed. It has the opened chest's lid but not its contents, and
# nothing of the baker, so a patch to either reaches this player.
show: [steps]
save: {include: [world]}
items:
  bun: {price: 2}
entities:
  hero: {character: {}}
  baker: {shop: {}, inventory: {slots: 1, contents: [bun]}}
  chest: {container: {}, inventory: {slots: 1, contents: [bun]}}
  tray: {supporter: {}, inventory: {slots: 1, contents: [bun]}}
script: |
  open chest
  take bun from tray
  save
