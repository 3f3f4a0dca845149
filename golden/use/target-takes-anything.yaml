# A target that asks for no tags accepts every item.
include: [../../fixtures/basics.yaml]
show: [steps]
entities:
  well:
    target: {accepts: []}
    hooks: {accept: [remove $item from $actor, say Splash.]}
script: |
  use boots on well
  expect not has boots
