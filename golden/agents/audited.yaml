# `given` is for the audit alone: play and `solve` get nothing from it.
audit: {given: [ore]}
items: {ore: {}, ingot: {}}
recipes:
  smelt: {inputs: [ore], outputs: [ingot]}
entities:
  hero: {character: {}}
script: |
  craft smelt
  expect not solvable (has ingot)
show: [steps]
