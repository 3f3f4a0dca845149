# A tonic raises a base for good. Bread heals a quarter of the maximum, the eater's own or another's.
include: [../../fixtures/town.yaml]
show: [steps]
script: |
  add Tonic 2
  use Tonic
  use Tonic
  reload
  expect stat might == 7
  add Bread 2
  use Bread
  use Bread on Baker
