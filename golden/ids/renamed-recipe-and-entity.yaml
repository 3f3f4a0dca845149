# A recipe and a chest have new ids. Their old ids still work in the save, the scene and the steps.
show: [steps]
load: renamed-recipe-and-entity.save.json
items:
  bloom: {}
  note: {teaches: grow}
recipes:
  sprout: {aliases: [grow], outputs: [bloom], mustLearn: true}
entities:
  hero: {character: {}}
  crate: {aliases: [box], container: {}, inventory: {slots: 1, contents: [note]}}
script: |
  expect count note in crate == 0
  craft grow
  put bloom in box
