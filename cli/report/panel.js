/**
 * The title of a panel, a line of facts with the file and the line of the definition, and the audit's findings.
 * @param {PanelKind} kind @param {{id: string, name?: string, place: string}} thing @param {Child[]} marks @param {unknown[]} facts
 * @returns {Child[]}
 */
function panelHeading(kind, { id, name, place }, marks, facts) {
  return [
    html("h2", { tabindex: -1 }, name ?? id),
    html("p", { class: "faint" }, [`id ${id}`, ...facts].filter(Boolean).join(" · "), place ? " · " : "", shortPlace(place), ...marks),
    ...findingsAbout(kind, id).map((finding) => html("div", { class: "problem" }, html("b", {}, `${capitalised(finding.kind)}: `), ...causeOf(finding))),
  ];
}

/** @param {Recipe} recipe @returns {Child[]} */
function recipePanel(recipe) {
  const row = recipeRows.get(recipe.id);
  const figure = (/** @type {number | null | undefined} */ number) => (typeof number === "number" ? numbers.format(number) : "unknown");
  return [
    ...panelHeading("recipe", recipe, [], ["a recipe"]),
    html("p", {}, ...recipeInWords(recipe)),
    ...part("One batch", figures([[["Cost of the ingredients and fees"], figure(row?.cost)], [["Worth of all that it gives"], figure(row?.worth)], [["Margin"], figure(row?.margin)]])),
  ];
}

/** @param {Entity} entity @returns {Child[]} */
function entityPanel(entity) {
  const held = items.flatMap((item) => item.sources.filter((source) => source.entity === entity.id).map((source) => ({ item, source })));
  const listOf = (/** @type {string[]} */ kinds) => figures(held.filter(({ source }) => kinds.includes(source.kind))
    .sort((left, right) => right.source.chance - left.source.chance).map(({ item, source }) => [[linkTo(item)], termsOf(source)]));
  const through = (/** @type {string} */ door) => (door ? [", through ", linkToEntity(door)] : []);
  const entrances = entities.flatMap((other) => (other.exits ?? []).filter((exit) => exit.to === entity.id).map((exit) => ["From ", linkToEntity(other.id), ...through(exit.door)]));
  const worth = lootRows.get(entity.id)?.worth;
  return [
    ...panelHeading("entity", entity, [], [entity.health !== undefined && `health ${numbers.format(entity.health)}`, worth !== undefined && `a kill is worth ${numbers.format(worth)}`]),
    entity.at ? html("p", {}, "In ", linkToEntity(entity.at)) : null,
    ...part("Its lock takes", entity.lock ? bulleted(items.filter((item) => item.usedOn.includes(entity.id)).map((item) => [linkTo(item)])) ?? `No item has the tags ${entity.lock.join(", ")}.` : null),
    ...part("Drops", listOf(["dropped"])),
    ...part("Sells", listOf(["sold"])),
    ...part("Holds or gives", listOf(["lies", "rolled", "hooked"])),
    ...part("Ways in", bulleted(entrances)),
    ...part("Exits", bulleted((entity.exits ?? []).map((exit) => [`${exit.name}: `, linkToEntity(exit.to), ...through(exit.door)]))),
    ...part("Here", figures(entities.filter((other) => other.at === entity.id).map((other) => [[linkToEntity(other.id)], ""]))),
  ];
}

/** @param {PanelKind} kind @param {string} id @returns {Child[]} */
function panelFor(kind, id) {
  const [item, recipe, entity] = [itemsById.get(id), recipesById.get(id), entitiesById.get(id)];
  if (kind === "item" && item) return itemPanel(item);
  if (kind === "recipe" && recipe) return recipePanel(recipe);
  if (kind === "entity" && entity) return entityPanel(entity);
  return [html("h2", { tabindex: -1 }, "Not in this report"), html("p", {}, `${title} has no ${kind} with the id “${id}”. It may have been renamed or removed.`)];
}
