# Hooks accumulate over an entity's components, requirements first.
include: [../../fixtures/basics.yaml]
show: [steps]
components:
  noisy:
    hooks: {open: [say The hinges squeal.]}
  trapped:
    requires: [container, noisy]
    fields: {armed: false}
    hooks:
      attach: [set $self.trapped.armed true]
      open: [damage 10 to $actor, set $self.trapped.armed false]
script: |
  spawn coffer
  attach coffer trapped
  expect /entities/coffer/trapped/armed == true
  open coffer
  expect health == 40
  say That hurt.
