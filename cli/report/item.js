/** @param {Stack[]} stacks */
function stacksInWords(stacks) {
  return joined(stacks.map((stack) => [`${stack.count} × `, linkTo(items[stack.item]), stack.remark ? ` ${stack.remark}` : ""]), ", ");
}

/** @param {Input} input @returns {Child[]} */
function inputInWords(input) {
  const mostNamed = 3;
  const { tag, items: options } = choices[input.choice];
  const named = joined(options.slice(0, mostNamed).map((option) => [linkTo(items[option])]), " or ");
  const rest = options.length > mostNamed ? ` or ${counted(options.length - mostNamed, "other")}` : "";
  return [`${input.count} × `, ...named, rest, tag ? ` (tagged ${tag})` : "", input.wear > 0 ? ` (tool, wears ${input.wear})` : input.keep ? " (tool)" : ""];
}

/** @param {Recipe} recipe @returns {Child[]} */
function recipeInWords(recipe) {
  const costs = [...recipe.inputs.map(inputInWords), ...(recipe.coins > 0 ? [[counted(recipe.coins, "coin")]] : [])];
  const terms = [recipe.seconds > 0 ? `${recipe.seconds} s` : "", recipe.mustLearn ? "must be learned" : "", recipe.requires && `requires ${recipe.requires}`].filter(Boolean);
  return [...(costs.length > 0 ? joined(costs, " + ") : ["nothing"]), " → ", ...stacksInWords(recipe.outputs), html("span", { class: "faint" }, terms.length > 0 ? ` (${terms.join(", ")})` : "")];
}

/** @param {Source} source @returns {Child[]} */
function sourceInWords(source) {
  const from = source.item === undefined ? `${source.entity}${source.place ? ` in ${source.place}` : ""}` : linkTo(items[source.item]);
  /** @type {Record<string, () => Child[]>} */
  const phrases = {
    given: () => ["Given by the game"],
    lies: () => ["Found: ", from],
    sold: () => ["Sold by ", from],
    crafted: () => ["Crafted: ", ...recipeInWords(recipes[source.recipe ?? 0])],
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
  return `${numbers.format(source.chance * 100)}%${each > 1.005 ? `, about ${numbers.format(each)} at a time` : ""}`;
}

/** @param {Item} item @returns {Child[][]} */
function usesInWords(item) {
  return [
    ...[...new Set(usesOf(item).map((use) => use.recipe))].map(recipeInWords),
    ...(item.salvage.length > 0 ? [["Salvages into ", ...stacksInWords(item.salvage)]] : []),
    ...(item.teaches !== undefined ? [["Teaches ", ...recipeInWords(recipes[item.teaches])]] : []),
    ...item.usedOn.map((target) => [`Used on ${target}`]),
    ...(item.sale ? [[`Sells for ${counted(item.sale.price, "coin")} to ${item.sale.entity}`]] : []),
  ];
}

/** @param {string} heading @param {Child} body @returns {Child[]} */
function part(heading, body) {
  return body ? [html("h3", {}, heading), body] : [];
}

/** @param {Item} item */
function showItem(item) {
  const facts = [
    `id ${item.id}`, item.slots.length > 0 && `worn as ${item.slots.join(" or ")}`,
    item.price !== undefined && counted(item.price, "coin"), item.weight > 0 && `weighs ${item.weight}`,
    item.maxStack > 1 && `stacks to ${item.maxStack}`, item.tags.length > 0 && `tagged ${item.tags.join(", ")}`,
  ];
  const sources = item.sources.toSorted((left, right) => right.chance - left.chance)
    .map((source) => html("tr", {}, html("td", {}, ...sourceInWords(source)), html("td", { class: "number" }, termsOf(source))));
  const uses = usesInWords(item).map((use) => html("li", {}, ...use));
  const heading = html("h2", { tabindex: -1 }, item.name);
  byId("item").replaceChildren();
  fill(byId("item"), {}, [
    html("a", { href: "#items" }, "Close (Esc)"), heading,
    html("p", { class: "faint" }, facts.filter(Boolean).join(" · ")),
    item.description ? html("p", {}, item.description) : null,
    ...(findingsByItem.get(item) ?? []).map((finding) => html("p", { class: "problem" }, html("b", {}, `${finding.kind}: `), finding.message)),
    ...part("Gives", statsInWords(item.stats, true) || null),
    ...part("Requires", statsInWords(item.requires, false) || null),
    ...part("Crafting tree", craftingTree(item)),
    ...part("Comes from", sources.length > 0 ? fill(html("table", {}), {}, sources) : "Nothing in the scene."),
    ...part("Used for", uses.length > 0 ? fill(html("ul", {}), {}, uses) : null),
  ]);
  byId("item").scrollTop = 0;
  heading.focus({ preventScroll: true });
}
