/** @typedef {Node | string | null} Child */

/**
 * Text is inserted as text nodes, so no text from the scene can become markup.
 * @template {Element} T
 * @param {T} node @param {Record<string, string | number>} attributes @param {Child[]} children @returns {T}
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  for (const child of children) if (child !== null) node.append(child);
  return node;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...Child} children */
function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...Child} children */
function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

const numbers = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, maximumFractionDigits: 0, roundingPriority: "morePrecision" });

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${numbers.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text @param {number} most */
function shortened(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/** @param {Child[][]} parts @param {string} separator @returns {Child[]} */
function joined(parts, separator) {
  return parts.flatMap((part, index) => (index > 0 ? [separator, ...part] : part));
}

/** A part of a page under its heading, or nothing if it has no body. @param {string} heading @param {Child} body @returns {Child[]} */
function part(heading, body) {
  return body ? [html("h3", {}, heading), body] : [];
}

/** @param {Child[][]} lines */
function bulleted(lines) {
  return lines.length > 0 ? fill(html("ul", {}), {}, lines.map((line) => html("li", {}, ...line))) : null;
}

/** A table whose second column has figures. A long one starts folded. @param {[Child[], string][]} lines @returns {Child} */
function figures(lines) {
  const mostShown = 12;
  const tableOf = (/** @type {[Child[], string][]} */ some) =>
    fill(html("table", {}), {}, some.map(([words, figure]) => html("tr", {}, html("td", {}, ...words), html("td", { class: "number" }, figure))));
  if (lines.length <= mostShown + 3) return lines.length > 0 ? tableOf(lines) : null;
  const rest = html("details", {}, html("summary", {}, `${numbers.format(lines.length - mostShown)} more`), tableOf(lines.slice(mostShown)));
  return html("div", {}, tableOf(lines.slice(0, mostShown)), rest);
}

/** @param {number} number */
function signed(number) {
  return `${number > 0 ? "+" : ""}${numbers.format(number)}`;
}

/** @param {string} text */
function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
