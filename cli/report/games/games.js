/**
 * @typedef {{said: string, read: string | null, ok: boolean}} Turn
 * @typedef {{id: string, repeat: number, outcome: string, message?: string, reward: number, steps: number, optimal: number | null,
 *   impossible?: boolean, lostAt: number | null, turns: Turn[], views: number[][], sentences: string[], instruction: string, plan: string[]}} Game
 * @typedef {{tasks: number, plays?: number, won: number, rate: number}} Tally
 * @typedef {Tally & {interval: number[], meanReward: number, passAny?: number, passAll?: number, usage?: Record<string, number>,
 *   byLength: Record<string, Tally>}} Summary
 */

/** @type {{title: string, unplayed: number, summary: Summary, games: Game[], lines: string[]}} */
const run = JSON.parse(byId("data").textContent ?? "");
const repeats = run.summary.plays !== undefined;

/** @param {number} share */
function percent(share) {
  return `${(100 * share).toFixed(1)}%`;
}

/** @param {Game} game */
function nameOfGame(game) {
  return repeats ? `${game.id}, play ${game.repeat}` : game.id;
}

/** @param {Game} game */
function outcomeOf(game) {
  return html("span", { class: game.outcome === "won" ? "good" : "bad" }, game.outcome);
}

/** A heading that starts with `#` is that of a column of numbers. @param {string} id @param {string[]} headings @param {Child[][]} rows */
function tableOf(id, headings, rows) {
  const classOf = (/** @type {number} */ column) => ({ class: headings[column].startsWith("#") ? "number" : headings[column].toLowerCase() });
  const head = html("tr", {}, ...headings.map((heading, column) => html("th", classOf(column), heading.replace("#", ""))));
  const body = rows.map((cells) => html("tr", {}, ...cells.map((cell, column) => html("td", classOf(column), cell))));
  return html("div", { class: "card", id }, html("table", {}, html("thead", {}, head), fill(html("tbody", {}), {}, body)));
}

function summaryInWords() {
  const { tasks, plays, won, rate, interval, meanReward, passAny, passAll, usage } = run.summary;
  return [
    `Won ${won} of ${plays === undefined ? counted(tasks, "task") : counted(plays, "play")}: ${percent(rate)} (95% interval ${interval.map(percent).join(" to ")}).`,
    passAny === undefined || passAll === undefined ? "" : `Of ${counted(tasks, "task")}, ${percent(passAny)} were won once and ${percent(passAll)} always.`,
    `Mean reward ${meanReward.toFixed(3)}.`,
    usage ? `Usage: ${Object.entries(usage).map(([name, amount]) => `${amount} ${name}`).join(", ")}.` : "",
    run.unplayed > 0 ? `No result yet for ${counted(run.unplayed, repeats ? "play" : "task")}.` : "",
  ].join(" ");
}

/** @returns {Child[]} */
function overview() {
  const lengths = Object.entries(run.summary.byLength).map(([length, tally]) => [
    length, String(tally.plays ?? tally.tasks), String(tally.won), percent(tally.rate), html("meter", { value: tally.rate }),
  ]);
  const games = run.games.map((game, index) => [
    html("a", { href: `#${index + 1}` }, nameOfGame(game)), outcomeOf(game), String(game.steps),
    game.impossible ? "impossible" : String(game.optimal ?? ""), String(game.lostAt ?? ""), shortened(game.instruction, 90),
  ]);
  return [
    html("h2", {}, "Scores by length"), tableOf("lengths", ["Length", repeats ? "#Plays" : "#Tasks", "#Won", "#Rate", ""], lengths),
    html("h2", {}, "Games"), tableOf("games", ["Task", "Outcome", "#Steps", "#Shortest", "#Lost at", "Instruction"], games),
  ];
}

/** @param {number[]} view */
function textOfView(view) {
  return html("pre", { class: "seen" }, view.map((index) => run.lines[index]).join("\n"));
}

/** @param {Game} game @param {number} index */
function turnOf(game, index) {
  const turn = game.turns[index];
  const isLosing = game.lostAt === index + 1;
  const heading = html("summary", {}, html("b", {}, `${index + 1}. ${shortened(turn.read ?? turn.said, 80)}`),
    html("span", { class: turn.ok ? "faint" : "faint bad" }, game.sentences[index]), isLosing ? html("span", { class: "badge" }, "lost here") : null);
  return html("details", { class: isLosing ? "turn lost" : "turn" }, heading,
    html("h3", {}, "It said"), html("pre", { class: "said" }, turn.said), html("h3", {}, "It had seen"), textOfView(game.views[index]));
}

/** @param {Game} game @returns {Child[]} */
function planOf(game) {
  if (game.plan.length === 0) {
    return [html("h2", {}, "The answer"), html("p", {}, game.impossible ? "The task cannot be done, so giving up wins it." : "No winning plan is known.")];
  }
  const steps = fill(html("ol", { id: "plan", class: "card" }), {}, game.plan.map((step) => html("li", {}, step)));
  return [html("h2", {}, game.plan.length === game.optimal ? "A shortest plan" : "A winning plan"), steps];
}

/** @param {number} number The game's place in the list, from 1. @returns {Child[]} */
function pageOfGame(number) {
  const game = run.games[number - 1];
  const linkTo = (/** @type {number} */ other, /** @type {string} */ words) => (run.games[other - 1] ? html("a", { href: `#${other}` }, words) : null);
  const end = html("details", { class: "turn" }, html("summary", {}, "At the end"), textOfView(game.views[game.turns.length]));
  const turns = fill(html("div", {}, html("h2", {}, "Turns")), {}, [...game.turns.map((_, index) => turnOf(game, index)), end]);
  return [
    html("nav", {}, html("a", { href: "#" }, "All games"), linkTo(number - 1, "Previous"), linkTo(number + 1, "Next")),
    html("h2", {}, nameOfGame(game)), html("p", {}, game.instruction),
    html("p", {}, outcomeOf(game), ` after ${counted(game.steps, "step")}, with a reward of ${numbers.format(game.reward)}.`,
      game.lostAt ? ` It could no longer be won after turn ${game.lostAt}.` : null, game.message ? ` ${capitalised(game.message)}.` : null),
    html("div", { class: "columns" }, turns, html("div", {}, ...planOf(game))),
  ];
}

/** Where the list of games was scrolled to when it was left. */
let scrollOfList = 0;

function show() {
  const number = Number(location.hash.slice(1));
  const showsGame = Number.isInteger(number) && run.games[number - 1] !== undefined;
  if (document.getElementById("games")) scrollOfList = scrollY;
  byId("view").replaceChildren();
  fill(byId("view"), {}, showsGame ? pageOfGame(number) : overview());
  scrollTo(0, showsGame ? 0 : scrollOfList);
}

history.scrollRestoration = "manual";
document.title = byId("title").textContent = run.title;
byId("summary").textContent = summaryInWords();
addEventListener("hashchange", show);
show();
