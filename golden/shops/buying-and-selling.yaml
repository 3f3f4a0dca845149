# The baker is bottomless and wants only food. The smith has a purse, and keeps what he buys.
include: [../../fixtures/town.yaml]
show: [steps, tree]
script: |
  buy Bread 3
  buy Short sword
  buy Iron maul
  expect refused too-poor
  take Iron maul from Smith
  expect refused not-yours
  sell Short sword to Baker
  expect refused not-wanted
  sell Short sword
  sell Bread 2
  look Smith
