# A save of release 1.1 keeps a raised stat, the shop's stock and purse, and how often each source has rolled.
include: [../../fixtures/release-1.1/scene.yaml]
load: ../../fixtures/release-1.1/save.json
script: |
  hash
  expect stat might == 4 and stat damage == 1
  take Charm
  wear Charm
  expect stat damage == 8 and stat luck == 3
  sell Pelt
  buy Épée
  expect refused too-poor
  roll gems
  spawn ghost {"drops": "gems", "health": 1}
  hit ghost
  hit cub
  take guild:wax from chest
  craft guild:candle
  expect dead cub and has guild:candle
