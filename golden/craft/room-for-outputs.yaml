# The output may take the room that the inputs leave. If it still does not fit, nothing is spent.
show: [steps]
items:
  clay: {maxStack: 10}
  pot: {}
recipes:
  pot: {inputs: [{item: clay, count: 2}], outputs: [pot]}
entities:
  potter:
    inventory: {slots: 1, contents: [{item: clay, count: 3}]}
script: |
  craft pot
  expect refused no-space
  expect count clay == 3
  remove clay
  craft pot
  expect has pot
