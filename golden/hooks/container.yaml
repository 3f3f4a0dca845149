# Hooks for opening, closing, taking and being described.
include: [../../fixtures/basics.yaml]
show: [steps]
entities:
  box:
    name: Music box
    container: {}
    inventory: {slots: 1, contents: [ring]}
    hooks:
      open: [say A waltz begins.]
      close: [say The music stops.]
      take: [damage 1 to $actor, say A needle pricks your thumb.]
      list: [say A dancer is painted on the lid.]
script: |
  look box
  open box
  take ring from box
  close box
  expect health == 49
