/**
 * The types of the data that lib/analysis/audit/report_data.cpp writes. Items, recipes and choices are
 * referred to by their indexes in these lists.
 * @typedef {{item: number, count: number, remark?: string}} Stack
 * @typedef {{kind: string, chance: number, mean: number, entity?: string, place?: string, price?: number,
 *   item?: number, recipe?: number, table?: string}} Source
 * @typedef {{id: string, name: string, description: string, maxStack: number, weight: number, price?: number,
 *   tags: string[], slots: string[], stats: Record<string, number>, requires: Record<string, number>,
 *   sources: Source[], usedOn: string[], salvage: Stack[], teaches?: number,
 *   sale?: {entity: string, price: number}}} Item
 * @typedef {{choice: number, count: number, keep: boolean, wear: number}} Input
 * @typedef {{id: string, inputs: Input[], outputs: Stack[], coins: number, seconds: number, mustLearn: boolean,
 *   requires: string}} Recipe
 * @typedef {{kind: string, subject: string, message: string, isUndecided: boolean, place: string, setup: string[],
 *   script: string[]}} Finding
 * @type {{title: string, items: Item[], recipes: Recipe[], choices: {tag: string, items: number[]}[],
 *   findings: Finding[]}}
 */
const { title, items, recipes, choices, findings } = JSON.parse(byId("data").textContent ?? "");

const itemsById = new Map(items.map((item) => [item.id, item]));
const recipesById = new Map(recipes.map((recipe) => [recipe.id, recipe]));

/** The item that a finding is about, or that its recipe makes. @param {Finding} finding */
function itemOf(finding) {
  if (finding.kind === "uncraftable") return items[recipesById.get(finding.subject)?.outputs[0]?.item ?? -1];
  return ["unobtainable", "unwearable", "endless"].includes(finding.kind) ? itemsById.get(finding.subject) : undefined;
}

const findingsByItem = Map.groupBy(findings.filter((finding) => !finding.isUndecided && finding.kind !== "uncraftable"), itemOf);

/** @param {Item} item */
function isUnobtainable(item) {
  return (findingsByItem.get(item) ?? []).some((finding) => finding.kind === "unobtainable");
}

/** @param {Item} item */
function addressOf(item) {
  return `#item/${encodeURIComponent(item.id)}`;
}

/** @param {Item} item */
function linkTo(item) {
  return html("a", { href: addressOf(item) }, item.name);
}

/** @param {Record<string, number>} stats @param {boolean} isSigned */
function statsInWords(stats, isSigned) {
  const sign = (/** @type {number} */ value) => (isSigned && value > 0 ? "+" : "");
  return Object.entries(stats).map(([name, value]) => `${name} ${sign(value)}${numbers.format(value)}`).join(", ");
}
