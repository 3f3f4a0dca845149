# A save of release 1.2 keeps a tool's wear and a recipe's count of rolls. This scene knows all that the save had
# set aside, so the idols, the opal, the learned recipe and the vault return.
include: [../../fixtures/release-1.2/unpatched.yaml]
load: ../../fixtures/release-1.2/save.json
show: [steps, state]
script: |
  expect count idol == 2 and count idol in vault == 1 and count flask == 2
  unsocket knife
  craft idol
  craft whittle
