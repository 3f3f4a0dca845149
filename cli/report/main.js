/**
 * What the address does not hold, and the browser's history keeps for Back and for a reload.
 * @typedef {{scroll: number, panelScroll: number, focus: number, groups: boolean[]}} Position
 */

const [search, statChoice, slotChoice] = ["search", "stat", "slot"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
const allStats = byFrequency(items.flatMap((item) => Object.keys(item.stats)));
const allSlots = [...new Set(items.flatMap((item) => item.slots))].sort(collator.compare);

/** The view that is on the page, as its address. It is not built again while only the panel changes. */
let shownView = "";
/** The link that has opened the panel, which gets the focus back. @type {HTMLElement | undefined} */
let panelOpener;

function focusable() {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll("a, button, input, select, summary")]);
}

function savePosition() {
  const groups = [...byId("view").querySelectorAll("details")].map((group) => group.open);
  const focus = focusable().indexOf(/** @type {HTMLElement} */ (document.activeElement));
  history.replaceState({ scroll: scrollY, panelScroll: byId("panel").scrollTop, focus, groups }, "");
}

/** @param {HTMLInputElement} choice @param {string[][]} options Each is a value and its label. @param {string} value */
function offer(choice, options, value) {
  // An address may name a stat or a slot that this version of the game lacks.
  const all = options.some(([known]) => known === value) ? options : [...options, [value, value]];
  choice.replaceChildren(...all.map(([known, label]) => html("option", { value: known }, label)));
  choice.value = value;
}

/** @param {Address} address */
function showControls({ view, settings }) {
  const isPlot = view === "plot";
  const isList = ["items", "recipes", "loot"].includes(view);
  const { stat, slot } = isPlot ? plotChoices(settings) : { stat: settings.get("stat") ?? "", slot: settings.get("slot") ?? "" };
  offer(statChoice, [...(isPlot ? [] : [["", "any"]]), ...allStats.map((name) => [name, name])], stat);
  offer(slotChoice, [[isPlot ? "*" : "", "any"], ...allSlots.map((name) => [name, name])], slot);
  if (search.value !== (settings.get("q") ?? "")) search.value = settings.get("q") ?? "";
  byId("controls").hidden = !isList && !isPlot;
  search.hidden = byId("shown").hidden = !isList;
  statChoice.parentElement?.toggleAttribute("hidden", allStats.length === 0 || !(isPlot || view === "items"));
  slotChoice.parentElement?.toggleAttribute("hidden", allSlots.length === 0 || !(isPlot || view === "items"));
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.getAttribute("href") === `#${view}` ? "page" : null;
}

/** @param {Address} address @param {boolean[]} groups */
function showView(address, groups) {
  const hash = hashOf({ ...address, panel: undefined });
  if (hash === shownView) return;
  shownView = hash;
  showControls(address);
  /** @type {Record<string, (settings: URLSearchParams) => Child[]>} */
  const views = { findings: () => findingsView(groups), items: itemsView, recipes: recipesView, loot: lootView, plot: plotView, changes: changesView };
  const children = views[address.view](address.settings);
  byId("view").replaceChildren();
  fill(byId("view"), {}, children);
}

/** @param {Address} address */
function showPanel({ panel, ...under }) {
  byId("panel").hidden = !panel;
  byId("panel").replaceChildren();
  const own = panel && addressOf(panel.kind, panel.id);
  for (const link of byId("view").querySelectorAll("td:first-child > a")) link.ariaCurrent = link.getAttribute("href") === own ? "true" : null;
  if (panel) fill(byId("panel"), {}, [html("a", { id: "close", href: hashOf(under) }, "Close (Esc)"), ...panelFor(panel.kind, panel.id)]);
}

/** Shows what the address says. After Back or a reload, it also restores the position. */
function route() {
  const address = currentAddress();
  const position = /** @type {Position | null} */ (history.state);
  showView(address, position?.groups ?? []);
  showPanel(address);
  byId("panel").scrollTop = position?.panelScroll ?? 0;
  if (position) scrollTo(0, position.scroll);
  (focusable()[position?.focus ?? -1] ?? byId("panel").querySelector("h2"))?.focus({ preventScroll: true });
}

/** Goes to another address, as a step that Back undoes. @param {string} hash */
function go(hash) {
  const from = currentAddress();
  savePosition();
  history.pushState(null, "", hash);
  route();
  const to = currentAddress();
  if (to.view !== from.view) {
    scrollTo(0, 0);
  } else if (from.panel && !to.panel) {
    (panelOpener?.isConnected ? panelOpener : search).focus({ preventScroll: true });
  }
  byId("view").querySelector("#spot")?.scrollIntoView({ block: "nearest" });
  savePosition();
}

/** Changes settings of the view in place, without a step for Back. @param {Record<string, string>} changes */
function change(changes) {
  const focus = focusable().indexOf(/** @type {HTMLElement} */ (document.activeElement));
  history.replaceState(null, "", hashWith(changes));
  showView(currentAddress(), []);
  showPanel(currentAddress());
  focusable()[focus]?.focus({ preventScroll: true });
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("a, button"));
  const href = target?.getAttribute("href");
  if (target?.dataset.sort) {
    change({ sort: target.dataset.sort });
  } else if (target?.dataset.rows) {
    change({ rows: target.dataset.rows });
  } else if (target && href && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    const { panel } = readAddress(href);
    target.focus({ preventScroll: true });
    panelOpener = panel && !byId("panel").contains(target) ? target : panelOpener;
    // A panel opens over the present view.
    go(panel ? hashOf({ ...currentAddress(), panel }) : href);
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const address = currentAddress();
  if (event.key === "Escape" && address.panel) {
    go(hashOf({ ...address, panel: undefined }));
  } else if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    if (search.hidden) go("#items");
    search.focus();
  }
}

function setUp() {
  document.title = `${title} · Satchel report`;
  byId("title").textContent = title;
  const undecided = findings.filter((finding) => finding.isUndecided).length;
  byId("summary").textContent = [counted(items.length, "item"), counted(recipes.length, "recipe"), counted(findings.length - undecided, "finding"),
    ...(undecided > 0 ? [`${numbers.format(undecided)} undecided`] : []), ...(narrowing ? ["partial audit"] : [])].join(" · ");
  for (const [view, isEmpty] of [["recipes", recipes.length === 0], ["loot", balance.loot.length === 0], ["changes", !since]]) {
    document.querySelector(`nav a[href='#${view}']`)?.toggleAttribute("hidden", Boolean(isEmpty));
  }
  search.addEventListener("input", () => change({ q: search.value, rows: "" }));
  statChoice.addEventListener("change", () => change({ stat: statChoice.value, sort: "", spot: "", rows: "" }));
  slotChoice.addEventListener("change", () => change({ slot: slotChoice.value, spot: "", rows: "" }));
  history.scrollRestoration = "manual";
  addEventListener("click", onClick);
  addEventListener("keydown", onKey);
  addEventListener("popstate", route);
  addEventListener("beforeunload", savePosition);
  let timer = 0;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(savePosition, 200);
  }, { capture: true, passive: true });
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth !== width && currentAddress().view === "plot") {
      shownView = "";
      change({});
    }
    width = innerWidth;
  });
  route();
}

setUp();
