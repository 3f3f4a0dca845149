# Without equipment slots, what was worn is gone and nothing more can be worn.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  wear boots
  detach hero equipment
  expect stat speed == 6
  add sword
  equip sword
  expect refused no-equipment
