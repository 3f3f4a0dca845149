# A copy's own modifiers replace those of its item. The pair that comes off takes the slot just left.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  wear boots
  add boots to 7 data={"modifiers": {"speed": {"percent": 0.5}}}
  wear 7
  expect stat speed == 9
  expect /entities/hero/inventory/slots/7 == {"item": "boots", "count": 1}
