# `solve` trades with a count, makes room, and proves what the coins cannot buy.
items:
  ore: {maxStack: 9, price: 2}
  rag: {}
  bar: {}
recipes:
  smelt: {inputs: [{item: ore, count: 3}], outputs: [bar]}
entities:
  hero: {inventory: {slots: 1, contents: [rag]}, wallet: {coins: 11}}
  stall: {shop: {endless: [ore]}}
show: [steps]
script: |
  solve has bar
  solve has ore 6
