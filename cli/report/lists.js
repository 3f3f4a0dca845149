/** @type {Record<string, string>} */
const sourceWords = {
  given: "given", lies: "found", sold: "shop", crafted: "crafted", salvaged: "salvage", dropped: "drop",
  rolled: "loot", hooked: "event", comesWith: "another item", listed: "unused table",
};

/** @param {Item} item */
function sourcesInWords(item) {
  const kinds = [...new Set(item.sources.map((source) => source.kind))];
  return kinds.filter((kind) => kind !== "listed" || kinds.length === 1).map((kind) => sourceWords[kind]).join(", ");
}

/** @param {PanelKind} kind @param {string} id */
function badgesOf(kind, id) {
  return findingsAbout(kind, id).map((finding) => html("span", { class: "badge" }, finding.kind));
}

/** @param {Item} item @param {string} stat */
function statOf(item, stat) {
  return Object.hasOwn(item.stats, stat) ? item.stats[stat] : undefined;
}

/** @param {Item} item @returns {[string, string]} */
function textsOfItem(item) {
  const entityNames = item.sources.map((source) => entitiesById.get(source.entity ?? "")?.name ?? "");
  const problems = findingsAbout("item", item.id).map((finding) => finding.kind);
  return [item.name, [item.id, ...item.slots, ...item.tags, ...Object.keys(item.stats), sourcesInWords(item), ...entityNames, ...problems].join(" ")];
}

/** @param {URLSearchParams} settings */
function itemsView(settings) {
  const [stat, slot] = [settings.get("stat") ?? "", settings.get("slot") ?? ""];
  const dropperOf = (/** @type {Item} */ item) => itemRows.get(item.id)?.droppedBy;
  /** @type {Column<Item>[]} */
  const columns = [
    { name: "Name", style: "", value: (item) => item.name, cell: (item) => [linkTo(item), ...badgesOf("item", item.id)] },
    { name: "Id", style: "faint widest", value: (item) => (item.id === item.name ? undefined : item.id) },
    { name: "Slot", style: "wide", value: (item) => item.slots.join(", ") || undefined },
    { name: stat, style: "number", value: (item) => statOf(item, stat), startsDescending: true },
    // Without a chosen stat, an item's greatest stat sorts it.
    { name: "Stats", style: "wide stats", value: (item) => (Object.keys(item.stats).length > 0 ? statOf(item, stat) ?? Math.max(...Object.values(item.stats)) : undefined),
      cell: (item) => [statsInWords(item.stats, true)], startsDescending: true },
    { name: "Price", style: "number", value: (item) => item.price },
    { name: "Cost", style: "number", value: (item) => itemRows.get(item.id)?.cost },
    { name: "Worth", style: stat ? "number wide" : "number", value: (item) => item.sale?.price },
    { name: "Weight", style: "number widest", value: (item) => item.weight || undefined },
    { name: "From", style: "widest", value: (item) => sourcesInWords(item) || undefined },
    { name: "Best drop", style: "wide", value: (item) => entitiesById.get(dropperOf(item) ?? "")?.name,
      cell: (item) => [dropperOf(item) ? linkToEntity(dropperOf(item) ?? "") : null] },
    { name: "Kills for 50%", style: "number wide", value: (item) => itemRows.get(item.id)?.killsFor50 },
  ];
  const rows = items.filter((item) => (!slot || item.slots.includes(slot)) && (!stat || statOf(item, stat) !== undefined));
  return tableView({ noun: "item", rows, columns, textsOf: textsOfItem, usualSort: stat && `-${stat}` }, settings);
}

/** @param {number | null} margin */
function marginInColour(margin) {
  return margin === null ? null : html("span", { class: margin < 0 ? "bad" : margin > 0 ? "good" : "" }, signed(margin));
}

/** @param {URLSearchParams} settings */
function recipesView(settings) {
  const outputsOf = (/** @type {RecipeRow} */ row) => recipesById.get(row.id)?.outputs ?? [];
  const namesMadeBy = (/** @type {RecipeRow} */ row) => outputsOf(row).map((output) => items[output.item].name).join(", ");
  /** @type {Column<RecipeRow>[]} */
  const columns = [
    { name: "Recipe", style: "", value: (row) => row.id, cell: (row) => [linkToRecipe(row), ...badgesOf("recipe", row.id)] },
    { name: "Makes", style: "wide", value: namesMadeBy, cell: (row) => stacksInWords(outputsOf(row)) },
    { name: "Cost", style: "number", value: (row) => row.cost },
    { name: "Worth", style: "number", value: (row) => row.worth },
    { name: "Margin", style: "number", value: (row) => row.margin, cell: (row) => [marginInColour(row.margin)] },
    { name: "Seconds", style: "number wide", value: (row) => row.seconds || undefined },
  ];
  return tableView({ noun: "recipe", rows: balance.recipes, columns, textsOf: (row) => [row.id, namesMadeBy(row)] }, settings);
}

/** @param {URLSearchParams} settings */
function lootView(settings) {
  const placeOf = (/** @type {LootRow} */ row) => entitiesById.get(row.id)?.at;
  const nameOf = (/** @type {string} */ id) => entitiesById.get(id)?.name ?? "";
  /** @type {Column<LootRow>[]} */
  const columns = [
    { name: "Name", style: "", value: (row) => nameOf(row.id), cell: (row) => [linkToEntity(row.id)] },
    { name: "Id", style: "faint wide", value: (row) => row.id },
    { name: "Place", style: "wide", value: (row) => nameOf(placeOf(row) ?? "") || undefined, cell: (row) => [placeOf(row) ? linkToEntity(placeOf(row) ?? "") : null] },
    { name: "Health", style: "number", value: (row) => entitiesById.get(row.id)?.health },
    { name: "Worth of a kill", style: "number", value: (row) => row.worth, startsDescending: true },
  ];
  return tableView({ noun: "monster", rows: balance.loot, columns, textsOf: (row) => [nameOf(row.id), `${row.id} ${nameOf(placeOf(row) ?? "")}`] }, settings);
}
