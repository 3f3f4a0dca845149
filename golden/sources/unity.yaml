# A Unity recipe has a list of references beside a packed list of amounts. The path goes on to each item's own id.
sources:
  - {file: ../../fixtures/unity/Assets/Items/*.asset, id: "{itemID}", fields: {displayName: "{itemName}", maxStack: "{maxStackSize}"}}
  - file: ../../fixtures/unity/Assets/**/*.asset
    where: {$script: Recipe}
    into: recipes
    id: "{$file}"
    fields:
      inputs: [{item: "{ingredients/*/itemID}", count: "{amounts/*}"}]
      outputs: ["{result/itemID}"]
entities:
  hero: {character: {}}
show: steps
script: |
  add Marsh herb 3
  add Empty flask
  craft BrewTonic
