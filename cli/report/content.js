/**
 * The types of the data that lib/analysis/audit/report_data.cpp and cli/commands/report.cpp write. Items, recipes
 * and choices are referred to by their indexes in these lists, and entities by their ids.
 * @typedef {{item: number, count: number, remark?: string}} Stack
 * @typedef {{kind: string, chance: number, mean: number, entity?: string, price?: number, kills?: number,
 *   item?: number, recipe?: number, table?: string}} Source
 * @typedef {{name: string, items: number[], bonuses: {pieces: number, stats: Record<string, number>, abilities: string[]}[]}} ItemSet
 * @typedef {{coins: number, seconds: number, lines: {kind: string, item?: number, recipe?: number, amount: number}[]}} Bill
 * @typedef {{id: string, name: string, place: string, description: string, maxStack: number, weight: number,
 *   price?: number, tags: string[], slots: string[], blocks?: string[], stats: Record<string, number>,
 *   requires: Record<string, number>, sources: Source[], usedOn: string[], salvage: Stack[], teaches?: number,
 *   sale?: {entity: string, price: number}, quest?: boolean, retired?: boolean, sets?: ItemSet[], bill?: Bill}} Item
 * @typedef {{choice: number, count: number, keep: boolean, wear: number}} Input
 * @typedef {{id: string, place: string, inputs: Input[], outputs: Stack[], coins: number, seconds: number,
 *   mustLearn: boolean, requires: string}} Recipe
 * @typedef {{id: string, name: string, place: string, at?: string, health?: number, lock?: string[],
 *   exits?: {name: string, to: string, door: string}[]}} Entity
 * @typedef {{kind: string, subject: string, message: string, isUndecided: boolean, place: string, setup: string[],
 *   script: string[], coins?: number[]}} Finding
 * @typedef {{id: string, cost: number | null, worth: number, droppedBy: string | null, killsFor50: number | null}} ItemRow
 * @typedef {{id: string, cost: number | null, worth: number, margin: number | null, seconds: number}} RecipeRow
 * @typedef {{id: string, worth: number}} LootRow
 * @typedef {{kind: string, id: string, where: string, before: unknown, after: unknown}} Change
 * @type {{title: string, items: Item[], recipes: Recipe[], choices: {tag: string, items: number[]}[],
 *   entities: Entity[], findings: Finding[], narrowing: string, balance: {items: ItemRow[], recipes: RecipeRow[], loot: LootRow[]},
 *   since?: {title: string, definitions: Change[], balance: Change[]}}}
 */
const { title, items, recipes, choices, entities, findings, narrowing, balance, since } = JSON.parse(byId("data").textContent ?? "");

/** @template {{id: string}} T @param {T[]} list */
function mapById(list) {
  return new Map(list.map((entry) => [entry.id, entry]));
}

const itemsById = mapById(items);
const recipesById = mapById(recipes);
const entitiesById = mapById(entities);
const itemRows = mapById(balance.items);
const recipeRows = mapById(balance.recipes);
const lootRows = mapById(balance.loot);

/** @typedef {"item" | "recipe" | "entity"} PanelKind */

/** @param {Finding} finding @returns {PanelKind | undefined} */
function kindOfSubject(finding) {
  if (finding.kind === "uncraftable") return "recipe";
  if (finding.kind === "unreachable") return "entity";
  return ["unobtainable", "unwearable", "endless"].includes(finding.kind) && itemsById.has(finding.subject) ? "item" : undefined;
}

const findingsBySubject = Map.groupBy(findings.filter((finding) => !finding.isUndecided), (finding) => `${kindOfSubject(finding)}/${finding.subject}`);

/** @param {PanelKind} kind @param {string} id */
function findingsAbout(kind, id) {
  return findingsBySubject.get(`${kind}/${id}`) ?? [];
}

/** @param {Item} item */
function isUnobtainable(item) {
  return findingsAbout("item", item.id).some((finding) => finding.kind === "unobtainable");
}

/** @param {PanelKind} kind @param {string} id */
function addressOf(kind, id) {
  return `#${kind}/${encodeURIComponent(id)}`;
}

/** @param {Item} item */
function linkTo(item) {
  return html("a", { href: addressOf("item", item.id) }, item.name);
}

/** @param {{id: string}} recipe */
function linkToRecipe(recipe) {
  return html("a", { href: addressOf("recipe", recipe.id) }, ...recipe.id.split(/(?<=[_:/])/).flatMap((word) => [word, html("wbr", {})]));
}

/** @param {string} id */
function linkToEntity(id) {
  return html("a", { href: addressOf("entity", id) }, entitiesById.get(id)?.name ?? id);
}

/** @param {Record<string, number>} stats @param {boolean} isSigned */
function statsInWords(stats, isSigned) {
  return Object.entries(stats).map(([name, value]) => `${name} ${isSigned ? signed(value) : numbers.format(value)}`).join(", ");
}

/** `file:line` without the file's folder, which a tooltip gives. @param {string} place */
function shortPlace(place) {
  return html("span", { class: "faint", title: place }, place.replace(/.*\//, ""));
}
