# A troll hits back, mends on every tick, and leaves something when it dies.
include: [../../fixtures/basics.yaml]
show: [steps]
entities:
  troll:
    health: 4
    hooks:
      hit: [damage 3 to $actor]
      tick: [if health < 4 then heal 1]
      death: [pay 20 to $actor, say The troll turns to stone.]
script: |
  hit troll
  wait 3
  expect /entities/troll/health/current == 4
  add sword equip=auto
  hit troll
  wait 3
  expect /entities/troll/health/current == 0 and coins == 30
