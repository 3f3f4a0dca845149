# A snapshot of release 1.2 plays on without the scene's sources.
include: [../../fixtures/release-1.2/snapshot.json]
show: steps
script: |
  hash
  craft whittle
  craft lantern
