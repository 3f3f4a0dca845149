# Since this save was made the game has dropped the cape, weakened the boots and shrunk potion stacks.
include: [../../fixtures/basics.yaml]
show: [steps, state]
load: changed-catalog.save.json
script: |
  expect stat speed == 7.2
  expect /entities/hero/equipment/body == null
  expect count potion == 8
