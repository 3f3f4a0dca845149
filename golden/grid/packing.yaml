# A new stack takes the first free cell, row by row. It is turned only when it fits nowhere upright.
show: [steps, state]
items:
  box: {width: 2, height: 2}
  pole: {width: 3}
entities:
  hero:
    inventory: {grid: {columns: 4, rows: 3}}
script: |
  add box
  add pole
  add pole
  expect /entities/hero/inventory/stacks/2/rotated == true
  add box
  expect refused no-space
