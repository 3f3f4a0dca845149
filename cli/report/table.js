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

/**
 * A cell without a value is empty, and sorts last. A `wide` column is hidden while an item is open.
 * @type {{name: string, style: string, value: (item: Item) => string | number | undefined}[]}
 */
const columns = [
  { name: "Name", style: "", value: (item) => item.name },
  { name: "Id", style: "faint wide", value: (item) => item.id },
  { name: "Slot", style: "wide", value: (item) => item.slots.join(", ") || undefined },
  { name: "Price", style: "number", value: (item) => item.price },
  { name: "Weight", style: "number wide", value: (item) => item.weight || undefined },
  { name: "Stack", style: "number wide", value: (item) => item.maxStack },
  { name: "Stats", style: "wide", value: (item) => statsInWords(item.stats, true) || undefined },
  { name: "From", style: "", value: (item) => sourcesInWords(item) || undefined },
].filter((column, index) => index === 0 || items.some((item) => column.value(item) !== undefined));

const rowsAtATime = 200;
const collator = new Intl.Collator("en", { numeric: true });
const table = { column: columns[0], isDescending: false, limit: rowsAtATime, /** @type {Item=} */ picked: undefined };

const searchTexts = new Map(items.map((item) => {
  const places = item.sources.map((source) => source.entity ?? "");
  const problems = (findingsByItem.get(item) ?? []).map((finding) => finding.kind);
  return [item, [...columns.map((column) => column.value(item) ?? ""), ...item.tags, ...places, ...problems].join(" ").toLowerCase()];
}));

function matchingItems() {
  const words = /** @type {HTMLInputElement} */ (byId("search")).value.toLowerCase().split(/\s+/);
  const rows = items.filter((item) => words.every((word) => searchTexts.get(item)?.includes(word)))
    .map((item) => ({ item, value: table.column.value(item) }));
  rows.sort(({ value: left }, { value: right }) => {
    if (left === undefined || right === undefined) return Number(left === undefined) - Number(right === undefined);
    const order = typeof left === "number" ? left - Number(right) : collator.compare(left, String(right));
    return table.isDescending ? -order : order;
  });
  return rows.map((row) => row.item);
}

/** @param {Item} item */
function itemRow(item) {
  const badges = (findingsByItem.get(item) ?? []).map((finding) => html("span", { class: "badge" }, finding.kind));
  const cells = columns.slice(1).map((column) => {
    const value = column.value(item) ?? "";
    return html("td", { class: column.style }, typeof value === "number" ? value.toLocaleString("en", { maximumFractionDigits: 6 }) : value);
  });
  return html("tr", { class: item === table.picked ? "picked" : "" }, html("td", {}, linkTo(item), ...badges), ...cells);
}

function showTable() {
  const matches = matchingItems();
  byId("table").querySelector("tbody")?.replaceChildren(...matches.slice(0, table.limit).map(itemRow));
  byId("table").querySelectorAll("th").forEach((header, index) => {
    header.ariaSort = columns[index] !== table.column ? "none" : table.isDescending ? "descending" : "ascending";
  });
  byId("shown").textContent = counted(matches.length, "item");
  byId("more").hidden = matches.length <= table.limit;
}

function setUpTable() {
  for (const column of columns) {
    const button = html("button", { type: "button" }, column.name);
    button.addEventListener("click", () => {
      table.isDescending = table.column === column && !table.isDescending;
      table.column = column;
      showTable();
    });
    byId("table").querySelector("tr")?.append(html("th", { class: column.style.replace("faint", ""), scope: "col" }, button));
  }
  byId("search").addEventListener("input", () => {
    table.limit = rowsAtATime;
    showTable();
  });
  byId("more").addEventListener("click", () => {
    const firstNew = table.limit;
    table.limit *= 2;
    showTable();
    byId("table").querySelectorAll("a")[firstNew].focus();
  });
}
