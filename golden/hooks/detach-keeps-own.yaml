# A component leaves with its own stats, and not with the entity's stats or coins.
components:
  blessed: {stats: {luck: 1}, wallet: {}}
entities:
  hero: {stats: {might: 5}, wallet: {coins: 100}}
show: [steps, state]
script: |
  attach hero blessed
  expect stat luck == 1
  detach hero blessed
