/** @param {Change} change @returns {Child} */
function subjectOfChange({ kind, id }) {
  const item = kind === "items" ? itemsById.get(id) : undefined;
  if (item) return linkTo(item);
  if (kind === "recipes" && recipesById.has(id)) return linkToRecipe({ id });
  return (kind === "entities" || kind === "loot") && entitiesById.has(id) ? linkToEntity(id) : id;
}

/** @param {unknown} value */
function sideInWords(value) {
  return value === null ? "none" : typeof value === "number" ? numbers.format(value) : shortened(typeof value === "string" ? value : JSON.stringify(value), 120);
}

/** @param {string} heading @param {Change[]} changes @returns {Child[]} */
function changesTable(heading, changes) {
  const rows = changes.map((change) => {
    const { where, before, after } = change;
    const nowLoses = where === "margin" && Number(after) < 0 && Number(before) >= 0;
    const words = where ? [html("span", { class: "faint" }, `${where}: `), `${sideInWords(before)} → ${sideInWords(after)}`] : [before === null ? "added" : "removed"];
    return html("tr", {}, html("td", {}, subjectOfChange(change)), html("td", { class: "faint wide" }, change.kind),
      html("td", {}, ...words, nowLoses ? html("span", { class: "badge" }, "now loses money") : null));
  });
  return [html("h2", {}, heading), rows.length > 0 ? html("div", { class: "card" }, fill(html("table", {}), {}, rows)) : html("p", {}, "Nothing has changed.")];
}

/** @returns {Child[]} */
function changesView() {
  return [...changesTable(`Edits since ${since?.title}`, since?.definitions ?? []), ...changesTable("Their effect on costs, margins and loot", since?.balance ?? [])];
}
