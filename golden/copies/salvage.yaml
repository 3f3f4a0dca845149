# Salvage gives back the parts and the gems. A quest item can be neither salvaged nor dropped.
include: [../../fixtures/arpg.yaml]
show: [steps]
script: |
  socket ruby in sword
  salvage sword
  expect count iron == 4 and count ruby == 3
  salvage seal
  expect refused quest-item
  drop seal
  expect refused quest-item
