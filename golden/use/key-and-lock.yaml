# A lock wants every one of its tags. A use that achieves nothing costs nothing.
include: [../../fixtures/basics.yaml]
show: [steps]
items:
  tin-key: {tags: [key, tin], use: {consume: true}}
script: |
  add tin-key
  use tin-key on door
  expect refused no-effect
  expect has tin-key
  use key
  expect refused no-effect
  use Gold key on Cellar door
  expect /entities/door/lock/open == true and has key
