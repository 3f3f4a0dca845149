# A new item can go straight into a free equipment slot, and otherwise into the bag.
include: [../../fixtures/arpg.yaml]
show: [steps]
script: |
  add helm equip=auto
  add helm equip=auto
  expect wearing helm and count helm == 1
  add dagger equip=weapon3
  add ring equip=ring
  expect /entities/hero/equipment/weapon3/item == "dagger"
