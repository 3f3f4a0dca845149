# When the wallet cannot hold the coins, none of the item's effects run.
include: [../../fixtures/basics.yaml]
show: [steps]
items:
  prize:
    use: {consume: true, effects: [{type: heal, amount: 10}, {type: coins, amount: 50}]}
entities:
  hero: {wallet: {max: 55}}
script: |
  add prize
  try use prize
  expect refused wallet-limit
  expect health == 50 and has prize
  pay -11
  expect refused wallet-limit
  pay -5
  use prize
  expect health == 60 and coins == 55
