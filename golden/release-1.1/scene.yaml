# A scene of release 1.1 reads its sheet, its rows of JSON and its data pack, and rolls the same loot.
include: [../../fixtures/release-1.1/scene.yaml]
show: [steps, state]
script: |
  add Épée
  inspect Épée
  recipes
  odds wolf
  hit cub
