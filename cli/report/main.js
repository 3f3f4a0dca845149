/** The URL determines what is shown, so that links, the back button and bookmarks all work. */
function route() {
  const [, name, id] = /^#?([^/]*)\/?(.*)$/s.exec(location.hash) ?? [];
  const view = name === "item" || name === "items" ? "items" : name === "plot" ? "plot" : name === "findings" || findings.length > 0 ? "findings" : "items";
  for (const link of document.querySelectorAll("nav a")) {
    const target = link.getAttribute("href")?.slice(1);
    byId(`${target}-view`).hidden = target !== view;
    link.ariaCurrent = target === view ? "page" : null;
  }
  const closed = table.picked;
  table.picked = name === "item" ? items.find((item) => encodeURIComponent(item.id) === id || item.id === id) : undefined;
  byId("item").hidden = !table.picked;
  if (view === "plot") showPlot();
  if (view === "items") showTable();
  if (table.picked) {
    showItem(table.picked);
  } else if (closed && view === "items") {
    ([...byId("table").querySelectorAll("a")].find((link) => link.getAttribute("href") === addressOf(closed)) ?? byId("search")).focus();
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Escape" && table.picked) {
    location.hash = "#items";
  } else if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    if (byId("items-view").hidden) history.pushState(null, "", "#items");
    route();
    byId("search").focus();
  }
}

document.title = `${title} · Satchel report`;
byId("title").textContent = title;
byId("summary").textContent = [counted(items.length, "item"), counted(recipes.length, "recipe"), counted(findings.filter((finding) => !finding.isUndecided).length, "finding")].join(" · ");
showFindings();
setUpTable();
setUpPlot();
addEventListener("hashchange", route);
addEventListener("keydown", onKey);
route();
