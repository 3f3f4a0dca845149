# A room with two containers and six objects.
items:
  apple: {displayName: Red apple}
  knife: {displayName: Bread knife}
  mug: {displayName: Blue mug}
  milk: {displayName: Bottle of milk}
  plate: {displayName: China plate}
  spoon: {displayName: Wooden spoon}
entities:
  hero: {character: {}, at: kitchen}
  kitchen: {name: Kitchen, place: {}}
  fridge: {name: Fridge, at: kitchen, container: {}, inventory: {contents: [apple, milk]}}
  cupboard: {name: Cupboard, at: kitchen, container: {}, inventory: {contents: [mug, plate]}}
  knife: {at: kitchen, loot: knife}
  spoon: {at: kitchen, loot: spoon}
