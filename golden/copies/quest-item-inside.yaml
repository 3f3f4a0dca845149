# What holds a quest item cannot be dropped either.
show: [steps]
items:
  seal: {quest: true}
  pouch: {entity: {container: {open: true}, inventory: {slots: 2}}}
entities:
  hero: {character: {}, inventory: {contents: [seal, pouch]}}
script: |
  put seal in pouch
  drop pouch
  take seal from pouch
  drop pouch
