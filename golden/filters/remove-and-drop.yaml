# Taking out and dropping are filtered apart from putting in.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  filter inventory [{"when": "remove", "slots": [2], "deny": true}, {"when": "drop", "deny": true}]
  move key to 5
  expect refused filtered
  move boots to 5
  drop boots
  expect refused filtered
  clear
  expect refused filtered
  filter inventory []
  drop key
  expect ok
