# The scene's own `soil` component records what was planted.
include: [../../fixtures/adventure.yaml]
show: [steps]
entities:
  gardener: {at: greenhouse}
script: |
  use biscuit on bed  # she eats it; the bed takes only seeds
  expect /entities/bed/soil/planted == ""
  add seed
  use seed on bed
  expect /entities/bed/soil/planted == "seed"
  look bed
