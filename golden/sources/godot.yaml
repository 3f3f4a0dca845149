# A Godot project gives items, recipes, a monster with its drops, and a shop. Its files leave out the scripts' defaults.
sources:
  - file: ../../fixtures/godot/items/*.tres
    id: "{$file}"
    fields: {displayName: "{display_name}", maxStack: "{max_stack}", price: "{price}"}
    values: {max_stack: {"": 20}, price: {"": 1}}
  - file: ../../fixtures/godot/**/*.tres
    where: {$script: recipe}
    into: recipes
    id: "{$file}"
    fields:
      inputs: [{item: "{ingredients/*/item}", count: "{ingredients/*/count}"}]
      outputs: ["{result}"]
      seconds: "{craft_time}"
  - file: ../../fixtures/godot/monsters/*.tres
    into: lootTables
    id: "{$file}"
    fields: {entries: [{item: "{drops/*/item}", chance: "{drops/*/chance}"}]}
    values: {drops/*/chance: {"": 1}}
  - {file: ../../fixtures/godot/monsters/*.tres, into: entities, id: "{$file}", fields: {health: "{health}", drops: "{$file}"}}
  - {file: ../../fixtures/godot/shops/smith.tres, into: entities, id: "{$file}", fields: {shop: {endless: "{stock}"}}}
entities:
  hero: {character: {}, wallet: {coins: 9}}
show: steps
script: |
  recipes
  odds golem
  buy Iron ore 2
  buy Coal
  craft smelt
