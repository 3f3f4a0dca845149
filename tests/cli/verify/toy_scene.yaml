# The scene of toy_game.py, which has these facts in its own code.
items:
  egg: {maxStack: 4, price: 3}
  arrow: {maxStack: 20, price: 1, equip: {slot: quiver}}
  oak: {maxStack: 10, tags: [wood], price: 5}
  elm: {maxStack: 10, tags: [wood]}
  sword: {price: 15, equip: {slot: hand}}
  maul: {equip: {slot: hand, blocks: [offhand]}}
  shield: {equip: {slot: offhand}}
  cap: {equip: {slot: head}}
  crate: {maxStack: 2}
recipes:
  crate: {inputs: [{tag: wood, count: 3}], outputs: [crate]}
  arrows: {inputs: [{tag: wood}, oak, egg], outputs: [{item: arrow, count: 8}], coins: 2}
entities:
  hero:
    character: {bagSlots: 6}
    sections: {belt: {slots: 2}}
    equipment: {slots: [head, hand, offhand, quiver]}
    wallet: {coins: 40}
  chest: {container: {}, inventory: {slots: 4}}
  stall: {shop: {endless: [egg, arrow, oak, sword], markup: 1.5, buyback: 0.5}}
