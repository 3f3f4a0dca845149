const recipesByChoice = Map.groupBy(recipes.flatMap((recipe) => recipe.inputs.map((input) => ({ recipe, input }))), (use) => use.input.choice);
const choicesByItem = Map.groupBy(choices.flatMap((choice, index) => choice.items.map((item) => ({ item: items[item], index }))), (entry) => entry.item);

/** Each use of the item as an ingredient. @param {Item} item */
function usesOf(item) {
  return (choicesByItem.get(item) ?? []).flatMap((entry) => recipesByChoice.get(entry.index) ?? []);
}

/** @param {Item} item */
function recipesFor(item) {
  return item.sources.flatMap((source) => (source.recipe === undefined ? [] : [recipes[source.recipe]]));
}

/**
 * Searches breadth-first from the items that need no crafting, so that the picture of an ingot shows its ore
 * and not its nuggets. Returns the first recipe found for each item, and the first item found for each
 * choice.
 */
function findShortestWays() {
  /** @type {Map<Item, Recipe | null>} */
  const ways = new Map();
  /** @type {Map<number, Item>} */
  const picks = new Map();
  const isRaw = (/** @type {Item} */ item) =>
    item.sources.some((source) => source.kind === "crafted" ? recipes[source.recipe ?? 0].inputs.length === 0 : !["salvaged", "listed"].includes(source.kind)) || recipesFor(item).length === 0;
  for (const item of items.filter(isRaw)) ways.set(item, null);
  for (const item of ways.keys()) {
    for (const { index } of choicesByItem.get(item) ?? []) if (!picks.has(index)) picks.set(index, item);
    for (const { recipe } of usesOf(item).filter((use) => use.recipe.inputs.every((input) => picks.has(input.choice)))) {
      for (const output of recipe.outputs) if (!ways.has(items[output.item])) ways.set(items[output.item], recipe);
    }
  }
  return { ways, picks };
}

const { ways, picks } = findShortestWays();

/** @typedef {{item: Item, label: string, note: string, depth: number, row: number, children: TreeNode[]}} TreeNode */

/** @param {Item} root @param {Recipe} rootRecipe */
function layOutTree(root, rootRecipe) {
  const deepest = 5;
  const mostRows = 60;
  /** @type {TreeNode[]} */
  const nodes = [];
  let rows = 0;
  /** @param {Item} item @param {number} count @param {number} others @param {Recipe | null | undefined} recipe @param {number} depth @returns {TreeNode} */
  function grow(item, count, others, recipe, depth) {
    const shown = depth < deepest && rows < mostRows ? recipe : null;
    const batches = Math.ceil(count / (shown?.outputs.find((output) => items[output.item] === item)?.count ?? 1));
    const children = (shown?.inputs ?? []).flatMap((input) => {
      const options = choices[input.choice].items;
      const part = picks.get(input.choice) ?? items[options[0]];
      return part ? [grow(part, input.count * (input.keep ? 1 : batches), options.length - 1, ways.get(part), depth + 1)] : [];
    });
    const row = children.length > 0 ? (children[0].row + children[children.length - 1].row) / 2 : rows++;
    const note = others > 0 ? `or ${counted(others, "other")}` : isUnobtainable(item) ? "unobtainable" : recipe ? "crafted" : sourcesInWords(item);
    nodes.push({ item, label: `${numbers.format(count)} × ${item.name}`, note, depth, row, children });
    return nodes[nodes.length - 1];
  }
  grow(root, rootRecipe.outputs.find((output) => items[output.item] === root)?.count ?? 1, 0, rootRecipe, 0);
  return { nodes: nodes.reverse(), rows };
}

/** Returns null for an item that no recipe makes. @param {Item} item */
function craftingTree(item) {
  const recipe = ways.get(item) ?? recipesFor(item).find((some) => some.inputs.length > 0);
  if (!recipe) return null;
  const [width, height, across, down] = [164, 42, 192, 50];
  const { nodes, rows } = layOutTree(item, recipe);
  const picture = svg("svg", { width: Math.max(...nodes.map((node) => node.depth)) * across + width + 4, height: rows * down, "aria-label": `What ${item.name} is made of` });
  for (const node of nodes) {
    const [x, y] = [node.depth * across + 2, node.row * down + 2];
    for (const child of node.children) {
      const [middle, from, to] = [x + (width + across) / 2, y + height / 2, child.row * down + 2 + height / 2];
      picture.append(svg("path", { class: "edge", d: `M${x + width},${from} C${middle},${from} ${middle},${to} ${x + across},${to}` }));
    }
    picture.append(svg("a", { href: addressOf("item", node.item.id) },
      svg("title", {}, node.label),
      svg("rect", { class: isUnobtainable(node.item) ? "node lost" : "node", x, y, width, height, rx: 6 }),
      svg("text", { x: x + 9, y: y + 18 }, shortened(node.label, 21)),
      svg("text", { class: "faint", x: x + 9, y: y + 34 }, shortened(node.note, 23))));
  }
  return html("div", { class: "picture" }, picture);
}
