# Free cells are no use while they are scattered. `sort` packs the stacks together.
show: [steps, state]
items:
  coin: {}
  box: {width: 2, height: 2}
entities:
  hero:
    inventory:
      grid: {columns: 3, rows: 2}
      stacks: [{id: s1, item: coin, x: 1, y: 0}]
script: |
  add box
  expect refused no-space
  sort
  add box
  expect ok
