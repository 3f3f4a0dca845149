# An oak log would serve either input of these recipes, but it cannot serve both.
show: [steps]
items:
  oak: {tags: [wood]}
  pine: {tags: [wood]}
  mallet: {}
  club: {}
recipes:
  mallet: {inputs: [{tag: wood}, oak], outputs: [mallet]}
  club: {inputs: [oak, {tag: wood}], outputs: [club]}
entities:
  joiner:
    inventory: {contents: [oak, pine]}
script: |
  craft mallet
  expect has mallet
  add oak
  craft club
  expect refused missing-items
