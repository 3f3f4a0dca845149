/**
 * A cell without a value is empty, and sorts last. A `wide` or `widest` column is hidden on a screen that is too narrow.
 * @template Row
 * @typedef {{name: string, style: string, value: (row: Row) => string | number | null | undefined, cell?: (row: Row) => Child[],
 *   startsDescending?: boolean}} Column
 */

const rowsAtATime = 200;
const collator = new Intl.Collator("en", { numeric: true });

/** The words of a text in lower case, without accents, and with a space on each side of each. @param {string} text */
function searchForm(text) {
  return ` ${text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replace(/[^\p{L}\p{N}\p{M}]+/gu, " ").trim()} `;
}

/** @type {WeakMap<object, string[]>} */
const searchForms = new WeakMap();

/**
 * The rows that have every word of the query. Those whose name has the whole words come first, then those whose other
 * texts have them, and then those that have the query only as part of a word.
 * @template {object} Row
 * @param {Row[]} rows @param {string} query @param {(row: Row) => [string, string]} textsOf The name, and all else.
 */
function searched(rows, query, textsOf) {
  const words = searchForm(query).split(" ").filter(Boolean);
  const ranked = rows.map((row) => {
    if (words.length === 0) return { row, rank: 0 };
    if (!searchForms.has(row)) searchForms.set(row, textsOf(row).map(searchForm));
    const [name, rest] = searchForms.get(row) ?? [];
    const rankOf = (/** @type {string} */ word) =>
      (name.includes(` ${word} `) ? 1 : rest.includes(` ${word} `) ? 2 : name.includes(` ${word}`) ? 3 : (name + rest).includes(word) ? 4 : Infinity);
    return { row, rank: name === ` ${words.join(" ")} ` ? 0 : Math.max(...words.map(rankOf)) };
  });
  return ranked.filter(({ rank }) => rank < Infinity);
}

/**
 * The table of the rows that match the search, sorted as the address says.
 * @template {object} Row
 * @param {{noun: string, rows: Row[], columns: Column<Row>[], textsOf: (row: Row) => [string, string], usualSort?: string}} list
 * @param {URLSearchParams} settings @returns {Child[]}
 */
function tableView({ noun, rows, columns: allColumns, textsOf, usualSort }, settings) {
  const columns = allColumns.filter((column, index) => index === 0 || rows.some((row) => (column.value(row) ?? "") !== ""));
  const sort = settings.get("sort") ?? usualSort ?? "";
  const isDescending = sort.startsWith("-");
  const sorting = columns.find((column) => column.name === sort.slice(isDescending ? 1 : 0));
  const matches = searched(rows, settings.get("q") ?? "", textsOf).map((match) => ({ ...match, value: (sorting ?? columns[0]).value(match.row) ?? undefined }));
  matches.sort((left, right) => {
    if (!sorting && left.rank !== right.rank) return left.rank - right.rank;
    if (left.value === undefined || right.value === undefined) return Number(left.value === undefined) - Number(right.value === undefined);
    const order = typeof left.value === "number" ? left.value - Number(right.value) : collator.compare(left.value, String(right.value));
    return isDescending && sorting ? -order : order;
  });

  const headers = columns.map((column) => {
    const turnsDescending = column === sorting ? !isDescending : column.startsDescending;
    return html("th", { class: column.style.replace("faint", ""), scope: "col", "aria-sort": column !== sorting ? "none" : isDescending ? "descending" : "ascending" },
      html("button", { type: "button", "data-sort": `${turnsDescending ? "-" : ""}${column.name}` }, column.name));
  });
  const cellOf = (/** @type {Column<Row>} */ column, /** @type {Row} */ row) => {
    const value = column.value(row) ?? "";
    return html("td", { class: column.style }, ...(column.cell?.(row) ?? [typeof value === "number" ? numbers.format(value) : value]));
  };
  const limit = Math.max(Number(settings.get("rows")) || 0, rowsAtATime);
  const body = fill(html("tbody", {}), {}, matches.slice(0, limit).map(({ row }) => html("tr", {}, ...columns.map((column) => cellOf(column, row)))));
  byId("shown").textContent = counted(matches.length, noun);
  return [html("div", { class: "card" }, html("table", { id: "table" }, html("thead", {}, html("tr", {}, ...headers)), body)),
    matches.length > limit ? html("button", { type: "button", class: "more", id: "more", "data-rows": limit * 2 }, "Show more") : null];
}
