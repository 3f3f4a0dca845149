# `details` adds the task, room in the bag, what items do, every action and the recipes.
include: [../../fixtures/errand.yaml]
entities:
  hero:
    inventory:
      # No name tells the two swords apart, so the second goes by its slot.
      contents: [sword, {item: sword, data: {modifiers: {damage: {percent: 0.5}}}}, {item: oak, count: 2}, wand]
show: steps
script: |
  details
  can give-up
  help give-up
