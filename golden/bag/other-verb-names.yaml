# The names of the C++ API are verbs too.
include: [../../fixtures/basics.yaml]
show: [steps]
script:
  - addItem potion 1
  - {verb: moveStack, from: 0, to: 3}
  - {verb: activateItem, slot: 3}
  - countItem potion
