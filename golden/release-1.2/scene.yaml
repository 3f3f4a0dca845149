# A scene of release 1.2 reads the same definitions from each kind of source, and rolls the same outputs.
include: [../../fixtures/release-1.2/scene.yaml]
show: steps
script: |
  add knife
  add wick 3
  add oil
  craft carve
  craft lantern
  expect has flask and has Storm lantern
  take hood from box
  take boots from box
  wear hood
  wear boots
  expect stat luck == 2
  add weapon-1
  odds Cave Bat
  hit camp-guard
