# A number is part of a name where it is signed, or where the step cannot be read otherwise.
show: [steps]
items:
  axe: {displayName: Axe, maxStack: 5}
  fine-axe: {displayName: Axe +2, maxStack: 5}
entities:
  hero: {character: {}}
  top: {name: drawer 1, container: {}}
script: |
  add Axe 2
  add Axe +2 3
  open drawer 1
  put Axe +2 1 in drawer 1
  expect has Axe +2 in drawer 1
