# The shortest way through the adventure, in the words that the tree offers.
include: [../../fixtures/adventure.yaml]
show: [steps]
script: |
  go north
  open Glass jar
  take Brass token from Glass jar
  use Brass token on Vending machine
  go down
  hit Rat
  take Iron key from Rat
  go up
  use Iron key on Greenhouse door
  go east
  use Moonflower seed on Seed bed
  take Moonflower from Seed bed
  expect has moonflower
