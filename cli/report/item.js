/** @param {Stack[]} stacks */
function stacksInWords(stacks) {
  return joined(stacks.map((stack) => [`${stack.count}\u00a0×\u00a0`, linkTo(items[stack.item]), stack.remark ? ` ${stack.remark}` : ""]), ", ");
}

/** @param {Input} input @returns {Child[]} */
function inputInWords(input) {
  const mostNamed = 3;
  const { tag, items: options } = choices[input.choice];
  const named = joined(options.slice(0, mostNamed).map((option) => [linkTo(items[option])]), " or ");
  const rest = options.length > mostNamed ? ` or ${counted(options.length - mostNamed, "other")}` : "";
  return [`${input.count}\u00a0×\u00a0`, ...named, rest, tag ? ` (tagged ${tag})` : "", input.wear > 0 ? ` (tool, wears ${input.wear})` : input.keep ? " (tool)" : ""];
}

/** @param {Recipe} recipe @returns {Child[]} */
function recipeInWords(recipe) {
  const costs = [...recipe.inputs.map(inputInWords), ...(recipe.coins > 0 ? [[counted(recipe.coins, "coin")]] : [])];
  const terms = [recipe.seconds > 0 ? `${recipe.seconds} s` : "", recipe.mustLearn ? "must be learned" : "", recipe.requires && `requires ${recipe.requires}`].filter(Boolean);
  return [...(costs.length > 0 ? joined(costs, " + ") : ["nothing"]), " → ", ...stacksInWords(recipe.outputs), html("span", { class: "faint" }, terms.length > 0 ? ` (${terms.join(", ")})` : "")];
}

/** @param {Recipe} recipe @returns {Child[]} */
function namedRecipeInWords(recipe) {
  return [linkToRecipe(recipe), ": ", ...recipeInWords(recipe)];
}

/** @param {Source} source @returns {Child[]} */
function sourceInWords(source) {
  const place = entitiesById.get(source.entity ?? "")?.at;
  const from = source.item !== undefined ? linkTo(items[source.item]) : html("span", {}, linkToEntity(source.entity ?? ""), ...(place ? [" in ", linkToEntity(place)] : []));
  /** @type {Record<string, () => Child[]>} */
  const phrases = {
    given: () => ["Given by the game"],
    lies: () => ["Found: ", from],
    sold: () => ["Sold by ", from],
    crafted: () => ["Crafted by ", ...namedRecipeInWords(recipes[source.recipe ?? 0])],
    salvaged: () => ["Salvaged from ", from],
    dropped: () => ["Dropped by ", from],
    rolled: () => ["Loot in ", from],
    hooked: () => ["An event of ", from],
    comesWith: () => ["Comes from ", from],
    listed: () => [`In the table ${source.table}, which nothing rolls`],
  };
  return phrases[source.kind]();
}

/** @param {Source} source */
function termsOf(source) {
  if (source.price !== undefined) return counted(source.price, "coin");
  if (source.table === undefined || source.kind === "listed") return ["lies", "salvaged", "hooked"].includes(source.kind) ? `× ${numbers.format(source.mean)}` : "";
  const each = source.mean / source.chance;
  const kills = source.kills !== undefined && source.kills > 1 ? ` (${counted(source.kills, "kill")})` : "";
  return `${numbers.format(source.chance * 100)}%${each > 1.005 ? ` × ${numbers.format(each)}` : ""}${kills}`;
}

/** @param {Item} item @returns {Child[][]} */
function usesInWords(item) {
  return [
    ...[...new Set(usesOf(item).map((use) => use.recipe))].map(namedRecipeInWords),
    ...(item.salvage.length > 0 ? [["Salvages into ", ...stacksInWords(item.salvage)]] : []),
    ...(item.teaches !== undefined ? [["Teaches ", ...namedRecipeInWords(recipes[item.teaches])]] : []),
    ...item.usedOn.map((target) => ["Used on ", linkToEntity(target)]),
  ];
}

/** @param {ItemSet} set */
function setInWords(set) {
  const bonuses = set.bonuses.map(({ pieces, stats, abilities }) => [`${counted(pieces, "piece")}: ${[statsInWords(stats, true), ...abilities].filter(Boolean).join(", ")}`]);
  return part(`Set: ${set.name}`, html("div", {}, html("p", {}, ...joined(set.items.map((piece) => [linkTo(items[piece])]), ", ")), bulleted(bonuses)));
}

/** @param {Bill} bill */
function billOfMaterials({ coins, seconds, lines }) {
  /** @type {Record<string, string>} */
  const words = { bought: "Buy ", raw: "Gather ", batches: "Craft " };
  const linkOf = (/** @type {Bill["lines"][0]} */ line) => (line.item !== undefined ? linkTo(items[line.item]) : linkToRecipe(recipes[line.recipe ?? 0]));
  return html("div", { id: "bill" }, html("p", {}, `One copy takes ${counted(coins, "coin")}${seconds > 0 ? ` and ${counted(seconds, "second")}` : ""}, by the cheapest way:`),
    figures(lines.map((line) => [[words[line.kind], linkOf(line)], `× ${numbers.format(line.amount)}`])));
}

/** @param {Item} item @returns {Child[]} */
function itemPanel(item) {
  const facts = [
    item.slots.length > 0 && `worn as ${item.slots.join(" or ")}`, item.blocks && `blocks ${item.blocks.join(" and ")}`,
    item.weight > 0 && `weighs ${item.weight}`, item.maxStack > 1 && `stacks to ${item.maxStack}`, item.tags.length > 0 && `tagged ${item.tags.join(", ")}`,
  ];
  const cost = itemRows.get(item.id)?.cost ?? null;
  const money = [
    ...(item.price !== undefined ? [[`Price ${numbers.format(item.price)}`]] : []), ...(cost !== null ? [[`Costs ${numbers.format(cost)} to get`]] : []),
    ...(item.sale ? [[`Sells for ${numbers.format(item.sale.price)} to `, linkToEntity(item.sale.entity)]] : []),
  ];
  // A table that nothing rolls is of no use to a player, whatever its odds.
  const sources = item.sources.toSorted((left, right) =>
    Number(left.kind === "listed") - Number(right.kind === "listed") || right.chance - left.chance || (left.price ?? 0) - (right.price ?? 0));
  const marks = [item.quest && "quest item", item.retired && "retired"].flatMap((mark) => (mark ? [html("span", { class: "badge plain" }, mark)] : []));
  return [
    ...panelHeading("item", item, marks, facts),
    money.length > 0 ? html("p", { id: "money" }, ...joined(money, " · ")) : null,
    item.description ? html("p", {}, item.description) : null,
    ...part("Gives", statsInWords(item.stats, true) || null),
    ...part("Requires", statsInWords(item.requires, false) || null),
    ...(item.sets ?? []).flatMap(setInWords),
    ...part("Comes from", figures(sources.map((source) => [sourceInWords(source), termsOf(source)])) ?? "Nothing in the scene."),
    ...part("Bill of materials", item.bill ? billOfMaterials(item.bill) : null),
    ...part("Crafting tree", craftingTree(item)),
    ...part("Used for", figures(usesInWords(item).map((use) => [use, ""]))),
  ];
}
