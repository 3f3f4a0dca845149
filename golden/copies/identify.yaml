# The tree hides an item's name until it is identified.
include: [../../fixtures/arpg.yaml]
show: [steps]
script: |
  expect fact "carrying Tarnished ring ×1"
  identify Tarnished ring
  expect fact "carrying Ring of vigour ×1"
  wear ring
  expect /entities/hero/health == {"current": 70, "maximum": 120}
