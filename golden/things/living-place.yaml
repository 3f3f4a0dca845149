# The tortoise is a place, is alive, and carries its rider along.
include: [../../fixtures/adventure.yaml]
show: [steps]
script: |
  go up
  look
  wait 60
  expect at tortoise and /entities/tortoise/at == "pond"
  damage 5 to tortoise
  respawn tortoise
  expect /entities/tortoise/at == "yard"
