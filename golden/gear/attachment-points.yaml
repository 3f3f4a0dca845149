# The dump tells a renderer where each worn item hangs and what it covers.
include: [../../fixtures/arpg.yaml]
show: [steps]
script: |
  equip sword
  add bow equip=auto
  add helm equip=auto
  expect /entities/hero/hidden == ["hair"]
  expect /entities/hero/abilities == ["cleave", "volley"]
  expect /entities/hero/attachments == {"head": "helm", "main-hand": "sword", "off-sheath": "bow"}
  sheathe
  expect /entities/hero/attachments/main-sheath == "sword"
  draw
  wield weapon2
  expect /entities/hero/attachments/main-hand == "bow"
