# An order can stand wherever a container can.
include: [../../fixtures/sandbox.yaml]
show: [steps]
script: |
  add plank 200 to overflow
  expect /entities/player/sections/storage/slots/2/count == 8
  count plank in search
  add birch 2 to hotbar
  remove tag=log count=3 from craft
  expect count birch == 1 and not has oak
