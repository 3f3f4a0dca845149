# The maul needs a might of 5. It stays on when the belt that gave that comes off, but does nothing.
include: [../../fixtures/town.yaml]
show: [steps]
script: |
  add Iron maul
  add Belt_01
  wear Iron maul
  expect refused requires
  wear Belt_01
  wear Iron maul
  expect stat damage == 8
  unequip Belt_01
  expect stat damage == 1 and /entities/hero/inactive == ["mainhand"] and fact "inactive Iron maul"
  raise might 2
  expect stat damage == 8
