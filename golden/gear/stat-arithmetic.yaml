# Flat bonuses come first, percentages add up, each `more` multiplies, and the bounds come last.
show: [steps, state]
items:
  belt: {equip: {slot: body, modifiers: {power: {flat: 10, percent: 0.25}}}}
  gloves: {equip: {slot: hands, modifiers: {power: {percent: 0.25, more: 1}}}}
  crown: {equip: {slot: head, modifiers: {power: {more: 1}}}}
entities:
  hero:
    character: {}
    stats: {power: {base: 10, max: 100}}
script: |
  add belt equip=auto
  expect stat power == 25
  add gloves equip=auto
  expect stat power == 60
  add crown equip=auto
  expect stat power == 100
