# A snapshot of release 1.1 plays on as its save does, without the scene's sources.
include: [../../fixtures/release-1.1/snapshot.json]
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
