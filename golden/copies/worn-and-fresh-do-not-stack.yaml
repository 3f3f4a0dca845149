# Merging cannot be used to mend a copy.
show: [steps]
items:
  dart: {maxStack: 10, maxDurability: 5}
entities:
  hero:
    inventory: {contents: [{item: dart, count: 4}]}
script: |
  split dart 1
  degrade 1 2
  merge 1 to 0
  expect refused different-items
  repair 1
  merge 1 to 0
  expect ok
