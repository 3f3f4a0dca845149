# A stack changes into another item, and keeps its slot, count and data.
include: [../../fixtures/sandbox.yaml]
show: [steps]
script: |
  add torch 3 data={"maker": "smith"}
  select hotbar:3
  transform torch to lit
  expect stat light == 8
  transform lit-torch to out
  expect /entities/player/sections/hotbar/slots/3/data/maker == "smith"
