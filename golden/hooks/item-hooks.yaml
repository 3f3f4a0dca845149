# Items can have rules of their own: a refusal in the scene's own words, a curse, a new effect.
include: [../../fixtures/basics.yaml]
show: [steps]
items:
  sword:
    hooks:
      equip: [if stat level < 5 then refuse too-weak]
  boots:
    hooks:
      unequip: [refuse cursed They will not come off.]
  quiver:
    use: {consume: true}
    hooks:
      use: [add arrow 20]
entities:
  hero: {stats: {level: 1}}
script: |
  add sword
  equip sword
  expect refused too-weak
  wear boots
  move feet to 5
  expect refused cursed
  add quiver
  use quiver
  expect count arrow == 20
