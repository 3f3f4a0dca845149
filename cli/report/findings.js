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

/** @param {string} label @param {string[]} steps */
function stepsBlock(label, steps) {
  return steps.length > 0 ? html("div", {}, html("span", { class: "faint" }, label), html("pre", {}, steps.join("\n"))) : null;
}

/** @param {Finding} finding */
function findingRow(finding) {
  const item = itemOf(finding);
  const isNamed = item !== undefined && finding.kind !== "uncraftable";
  const subject = item ? html("a", { href: addressOf(item) }, isNamed ? item.name : finding.subject) : finding.subject;
  const id = isNamed && item.name !== item.id ? html("span", { class: "faint" }, ` ${item.id}`) : null;
  const why = finding.isUndecided ? `${finding.kind.replace("-", " ")}? ${finding.message[0].toUpperCase()}${finding.message.slice(1)}` : finding.message;
  return html("tr", {},
    html("td", {}, subject, id),
    html("td", {}, why[0].toUpperCase() + why.slice(1), stepsBlock("Set up by", finding.setup), stepsBlock("The player's steps", finding.script)),
    html("td", { class: "faint", title: finding.place }, finding.place.replace(/.*\//, "")));
}

/** @param {string[]} heading @param {Finding[]} group */
function findingGroup([name, meaning], group) {
  const summary = html("summary", {}, html("b", {}, name), html("span", { class: "badge" }, numbers.format(group.length)), html("span", { class: "faint" }, meaning));
  const details = html("details", {}, summary);
  // A long list is built only when it is opened.
  const list = () => details.children.length === 1 && details.append(html("table", {}, fill(html("tbody", {}), {}, group.map(findingRow))));
  details.addEventListener("toggle", list);
  if (details.toggleAttribute("open", group.length <= 12)) list();
  return details;
}

function showFindings() {
  const groups = Map.groupBy(findings, (finding) => (finding.isUndecided ? "undecided" : finding.kind));
  const headings = { ...kindsOfFinding, undecided: ["Undecided", "The audit could not settle these within its limits."] };
  const parts = Object.entries(headings).flatMap(([kind, heading]) => (groups.has(kind) ? [findingGroup(heading, groups.get(kind) ?? [])] : []));
  byId("findings-view").replaceChildren(...(parts.length > 0 ? parts : [html("p", {}, "The audit has found nothing wrong.")]));
}
