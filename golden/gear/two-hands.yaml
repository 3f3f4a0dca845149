# A two-handed maul and a shield send each other to the bag.
include: [../../fixtures/town.yaml]
show: [steps]
script: |
  raise might 2
  add Short sword equip=auto
  add Shield_01 equip=auto
  add Iron maul equip=auto
  wear Iron maul
  wear Shield_01
