# A postbox holds one thing and gives nothing back.
include: [../../fixtures/basics.yaml]
show: [steps]
entities:
  postbox:
    holder: {capacity: 1, canTakeFrom: false}
script: |
  put key in postbox
  put boots in postbox
  expect refused no-space
  take key from postbox
  expect refused filtered
  set postbox.holder.canTakeFrom true
  set postbox.holder.canPutInto false
  take key from postbox
  put key in postbox
  expect refused filtered
