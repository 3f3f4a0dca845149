# A bag of 36 slots with 17 stacks of 6 items.
items:
  stone: {displayName: Stone, maxStack: 64}
  dirt: {displayName: Dirt, maxStack: 64}
  sand: {displayName: Sand, maxStack: 64}
  coal: {displayName: Coal, maxStack: 64}
  stick: {displayName: Stick, maxStack: 64}
  torch: {displayName: Torch, maxStack: 64}
entities:
  hero:
    character: {}
    inventory:
      slots: [
        &a {item: stone, count: 16}, &b {item: dirt, count: 16}, &c {item: sand, count: 16},
        &d {item: coal, count: 16}, &e {item: stick, count: 16}, &f {item: torch, count: 16},
        *a, *b, *c, *d, *e, *f,
        *a, *b, *c, *d, *e, ~,
        ~, ~, ~, ~, ~, ~,
        ~, ~, ~, ~, ~, ~,
        ~, ~, ~, ~, ~, ~]
