# The hash depends on the state alone, not on how it came about.
show: [steps]
items:
  coin: {maxStack: 10}
entities:
  hero:
    inventory: {slots: 2}
script: |
  add coin 3
  dump
  remove coin 2
  add coin 2
  hash
