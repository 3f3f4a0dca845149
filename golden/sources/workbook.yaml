# One workbook has the items, numbered columns of ingredients, and a row for each drop under a merged monster.
sources:
  - {file: ../../fixtures/Balance.xlsx, sheet: Items, skip: 1, id: "{ID}", fields: {displayName: "{Name}", maxStack: "{Max stack}", price: "{Price}"}}
  - file: ../../fixtures/Balance.xlsx
    into: recipes
    id: "{Result}"
    fields: {inputs: [{item: "{Material *}", count: "{Amount *}"}], outputs: ["{Result}"]}
  - file: ../../fixtures/Balance.xlsx
    into: lootTables
    id: "{Monster}"
    group: true
    fields: {entries: [{item: "{Item}", chance: "{Chance}", count: "{Count}"}]}
    scale: {Chance: 0.01}
entities:
  hero: {character: {}}
show: steps
script: |
  # 1.5 resin for one torch makes a batch of two.
  recipes
  odds Cave Bat
