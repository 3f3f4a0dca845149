# A whisk is kept and wears, milk leaves its bucket, and crumbs come by chance.
items:
  milk: {maxStack: 9, remainder: bucket}
  bucket: {maxStack: 9}
  whisk: {maxDurability: 2}
  cake: {maxStack: 9}
  crumb: {maxStack: 99}
recipes:
  cake:
    inputs: [{item: milk, count: 2}, {item: whisk, keep: true, wear: 1}]
    outputs: [cake, {item: crumb, count: [1, 3], chance: 0.8}]
    seconds: 12
entities:
  hero: {character: {}, inventory: {contents: [whisk, {item: milk, count: 6}]}}
show: steps
script: |
  recipes
  craft cake 3
  expect refused broken
  craft cake 2
  craft cake
  expect refused missing-items
