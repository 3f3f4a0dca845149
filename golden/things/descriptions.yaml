# A thing can have one description for a close look and another for a list.
include: [../../fixtures/adventure.yaml]
show: [steps]
entities:
  gardener: {at: pond}
  heron:
    at: pond
    description: {look: It has not blinked once., list: A heron stands on one leg.}
script: |
  look
  look heron
