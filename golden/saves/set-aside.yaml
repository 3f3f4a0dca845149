# The save has a relic, a ruby in a sword, and an emptied vault. This scene knows none of the three,
# so they are set aside: out of play, but written back by the next save. The lamp had been set aside
# by an earlier load, and returns now that the scene knows it.
show: [steps, state]
load: set-aside.save.json
items:
  sword: {sockets: 1}
  lamp: {}
entities:
  hero: {inventory: {slots: 3}}
script: |
  expect count lamp == 1
  reload
  expect count lamp == 1
  save
