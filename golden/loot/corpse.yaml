# A monster's bag and gear are its own until it dies.
include: [../../fixtures/arpg.yaml]
show: [steps]
script: |
  take wand from skeleton
  expect refused not-yours
  equip sword
  hit skeleton
  take wand from skeleton
  take dagger from skeleton
  expect has wand and has dagger
  as skeleton hit hero
  expect refused dead
