# Unlock, open, take.
include: [../../fixtures/basics.yaml]
show: [steps]
entities:
  chest:
    name: Chest
    container: {}
    lock: {accepts: gold}
    inventory: {slots: 2, contents: [sword]}
script: |
  open chest
  expect refused locked
  use key on chest
  put boots in chest
  expect refused closed
  look chest
  open chest
  look chest
  take sword from chest
  close chest
  take chest
  expect refused not-portable
