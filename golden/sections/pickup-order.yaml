# A pickup fills the hotbar, and the rest runs on into storage.
include: [../../fixtures/sandbox.yaml]
show: [steps]
script: |
  add stone 100
  expect /entities/player/sections/hotbar/slots/3/count == 64
  expect /entities/player/sections/storage/slots/2/count == 32
