# The save is from before `weed` became `Herb`. With `warnings: error`, losing it would fail this scenario.
include: [../../fixtures/town.yaml]
load: renamed.save.json
warnings: error
show: [steps]
script: |
  count Herb
  add weed
