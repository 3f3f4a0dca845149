/**
 * The address holds all that the page shows, so a link, a reload and the Back button give the same view. It is
 * `#VIEW?SETTINGS`, or `#KIND/ID?in=VIEW&SETTINGS` while a panel is open over the view.
 * @typedef {{view: string, panel?: {kind: PanelKind, id: string}, settings: URLSearchParams}} Address
 */

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @param {string} hash @returns {Address} */
function readAddress(hash) {
  const [, name, id, query] = /^#?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const settings = new URLSearchParams(query);
  if (name !== "item" && name !== "recipe" && name !== "entity") return { view: name, settings };
  const view = settings.get("in") ?? (name === "recipe" ? "recipes" : "items");
  settings.delete("in");
  return { view, panel: { kind: name, id: decoded(id) }, settings };
}

/** @param {Address} address */
function hashOf({ view, panel, settings }) {
  const query = new URLSearchParams([...(panel ? [["in", view]] : []), ...settings]).toString();
  return `${panel ? addressOf(panel.kind, panel.id) : `#${view}`}${query && `?${query}`}`;
}

/** The present view with other settings. An empty value removes a setting. @param {Record<string, string>} changes */
function hashWith(changes) {
  const address = currentAddress();
  for (const [name, value] of Object.entries(changes)) value ? address.settings.set(name, value) : address.settings.delete(name);
  return hashOf(address);
}

/** The address of the page, with the usual view in place of an unknown one. */
function currentAddress() {
  const address = readAddress(location.hash);
  const isKnown = ["findings", "items", "recipes", "loot", "plot", ...(since ? ["changes"] : [])].includes(address.view);
  return { ...address, view: isKnown ? address.view : since ? "changes" : findings.length > 0 ? "findings" : "items" };
}
