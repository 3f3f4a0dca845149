# A trade is kept whole or undone whole.
include: [../../fixtures/basics.yaml]
show: [steps]
script: |
  begin
  pay -8
  add sword
  commit
  begin
  add ring
  pay -8
  add haste
  commit
  expect refused aborted
  expect coins == 2 and not has ring
  begin
  drop sword
  rollback
  expect has sword
