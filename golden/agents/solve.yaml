# `solve` finds a shortest plan, or shows that there is none.
include: [../../fixtures/sandbox.yaml]
show: [steps]
entities:
  chest: {container: {open: false}}
script: |
  solve has tonic
  solve has cuirass 2
