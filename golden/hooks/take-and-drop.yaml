# A portable thing notices when it is picked up and put down.
include: [../../fixtures/basics.yaml]
show: [steps]
items:
  cat: {displayName: Cat}
entities:
  cat:
    item: cat
    hooks:
      take: [say It purrs.]
      drop: [say It stalks off.]
script: |
  take cat
  drop cat
  expect not has cat
