/** @type {Record<string, string[]>} */
const kindsOfFinding = {
  "impossible-goal": ["Impossible goal", "No play reaches it."],
  "dead-end": ["Dead end", "Some play makes the goal impossible."],
  endless: ["Endless loops", "Each round ends with more of something, and no less of anything."],
  unreachable: ["Unreachable places", "The player can never be there."],
  unobtainable: ["Unobtainable items", "No play brings the player a copy."],
  uncraftable: ["Uncraftable recipes", "They can never be crafted."],
  unwearable: ["Unwearable items", "They can be got, but never worn."],
};

/** The audit's messages and steps use these words for themselves, even in a game that has such an id. */
const ownWords = new Set(`a an and as at be but by can coin coins craft drop from go has have in is it its no not of on one open or
  place put recipe sell buy shop table take that the to use which with`.split(/\s+/));

/** @param {string} id @param {string} before The text before the id. @returns {PanelKind | undefined} */
function kindOfId(id, before) {
  if (ownWords.has(id) || (/^\d+$/.test(id) && !before.endsWith('"') && !/(needs|buy|sell|add) $/.test(before))) return undefined;
  if (recipesById.has(id) && /(recipes?|craft|by) "?$/.test(before)) return "recipe";
  return itemsById.has(id) ? "item" : entitiesById.has(id) ? "entity" : recipesById.has(id) ? "recipe" : undefined;
}

/** Makes a link of each id in a message or a step. An id may have several words. @param {string} text @returns {Child[]} */
function withLinks(text) {
  const mostWords = 8;
  // Words and what lies between them alternate.
  const pieces = text.split(/([\s,;"]+|[.:](?=\s|$))/);
  /** @type {Child[]} */
  const children = [];
  for (let start = 0; start < pieces.length; start += 2) {
    const before = pieces.slice(Math.max(start - 2, 0), start).join("");
    let end = Math.min(start + 2 * mostWords - 1, pieces.length);
    while (end > start + 1 && !kindOfId(pieces.slice(start, end).join(""), before)) end -= 2;
    const id = pieces.slice(start, end).join("");
    const kind = kindOfId(id, before);
    children.push(kind ? html("a", { href: addressOf(kind, id) }, id) : id, pieces[end] ?? "");
    start = end - 1;
  }
  return children;
}

/** @param {string} label @param {string[]} steps @param {number[]} coins By how much each step changes the player's coins. */
function stepsBlock(label, steps, coins = []) {
  if (steps.length === 0) return null;
  const hasPrices = coins.some(Boolean);
  const row = (/** @type {Child[]} */ words, /** @type {number} */ change) =>
    html("tr", {}, html("td", {}, ...words), hasPrices ? html("td", { class: `number ${change > 0 ? "good" : "bad"}` }, change ? signed(change) : "") : null);
  const sum = hasPrices ? html("tfoot", {}, row(["Coins for each round"], coins.reduce((one, other) => one + other))) : null;
  const body = fill(html("tbody", {}), {}, steps.map((step, index) => row(withLinks(step), coins[index] ?? 0)));
  return html("div", {}, html("span", { class: "faint" }, label), html("table", { class: "steps" }, body, sum));
}

/** @param {Finding} finding @returns {Child[]} */
function causeOf(finding) {
  const [first, ...rest] = withLinks(finding.message);
  return [finding.isUndecided ? `${capitalised(finding.kind.replace("-", " "))}? ` : "", typeof first === "string" ? capitalised(first) : first, ...rest,
    stepsBlock("Set up by", finding.setup), stepsBlock("The player's steps", finding.script, finding.coins)];
}

/** @param {Finding} finding */
function findingRow(finding) {
  const kind = kindOfSubject(finding);
  const name = (kind === "item" ? itemsById : kind === "entity" ? entitiesById : undefined)?.get(finding.subject)?.name ?? finding.subject;
  const subject = kind ? [html("a", { href: addressOf(kind, finding.subject) }, name)] : withLinks(name);
  return html("div", { class: "finding" },
    html("div", {}, ...subject, name !== finding.subject ? html("span", { class: "faint" }, ` ${finding.subject}`) : null),
    html("div", {}, ...causeOf(finding)), html("div", {}, shortPlace(finding.place)));
}

/** @param {string[]} heading @param {Finding[]} group @param {boolean | undefined} wasOpen */
function findingGroup([name, meaning], group, wasOpen) {
  const summary = html("summary", {}, html("b", {}, name), html("span", { class: "badge" }, numbers.format(group.length)), html("span", { class: "faint" }, meaning));
  const details = html("details", {}, summary);
  // A long list is built only when it is opened.
  const list = () => details.children.length === 1 && details.append(fill(html("div", {}), {}, group.map(findingRow)));
  details.addEventListener("toggle", list);
  if (details.toggleAttribute("open", wasOpen ?? group.length <= 12)) list();
  return details;
}

/** @param {boolean[]} wereOpen @returns {Child[]} */
function findingsView(wereOpen) {
  const groups = Map.groupBy(findings, (finding) => (finding.isUndecided ? "undecided" : finding.kind));
  const headings = { ...kindsOfFinding, undecided: ["Undecided", "The audit could not settle these within its limits."] };
  const parts = Object.entries(headings).filter(([kind]) => groups.has(kind))
    .map(([kind, heading], index) => findingGroup(heading, groups.get(kind) ?? [], wereOpen[index]));
  const verdict = parts.length > 0 ? parts : [html("p", {}, narrowing ? "That search found nothing." : "The audit has found nothing wrong.")];
  return narrowing ? [html("p", { id: "narrowing" }, narrowing), ...verdict] : verdict;
}
