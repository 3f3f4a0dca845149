# An entity can keep all of its state in a save, some of it, or none.
include: [../../fixtures/basics.yaml]
show: [steps]
entities:
  boss: {health: 30}
  slime: {health: 30, persist: false}
  trader: {health: 30, wallet: {}, persist: [wallet]}
script: |
  damage 10 to boss
  damage 10 to slime
  damage 10 to trader
  pay 7 to trader
  reload
  expect /entities/boss/health/current == 20
  expect /entities/slime/health/current == 30
  expect /entities/trader/health/current == 30 and /entities/trader/wallet/coins == 7
