# A roll depends on the seed and on its source, so undoing a kill does not change what drops.
include: [../../fixtures/town.yaml]
show: [steps]
script: |
  odds wolf
  go north
  damage 3 to wolf
  undo
  damage 3 to she-wolf
  damage 3 to wolf
  open stump
  look stump
  roll trinkets
  roll trinkets
