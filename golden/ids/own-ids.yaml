# Ids are kept as the game writes them, and a printed step quotes one that would read as something else.
items:
  Sword_01: {}
  1001: {maxStack: 9}
  "farm:rope": {}
  s1: {}
  Sack 2: {entity: {container: {open: true}, inventory: {slots: 1}}}
recipes:
  Knot#1: {inputs: [{item: 1001, count: 2}], outputs: ["farm:rope"]}
entities:
  hero: {character: {bagSlots: 6}, inventory: {contents: [sword_01, s1]}}
show: [steps, state]
script: |
  add 1001 5
  add "Sack 2"
  craft knot#1
  actions
  drop "1001" 1
  remove 0
