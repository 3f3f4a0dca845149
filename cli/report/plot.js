/** @typedef {{item: Item, price: number, value: number, usual: number, oddness: number}} Dot */

/** @param {number[]} values */
function medianOf(values) {
  return values.toSorted((left, right) => left - right)[values.length >> 1] ?? 0;
}

/**
 * Fits a line by the Theil-Sen estimator, which resists outliers: the slope is the median of the slopes
 * between pairs of points.
 * @param {number[][]} points
 */
function fitLine(points) {
  const sample = points.filter((_, index) => index % Math.ceil(points.length / 200) === 0);
  const slope = medianOf(sample.flatMap(([x, y]) => sample.filter((other) => other[0] > x).map((other) => (other[1] - y) / (other[0] - x))));
  const offset = medianOf(points.map(([x, y]) => y - slope * x));
  return (/** @type {number} */ x) => offset + slope * x;
}

/** @param {number[]} values */
function rangeOf(values) {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** @param {number[]} range @param {boolean} isByRatio @param {number} from @param {number} to */
function scaleFor([least, most], isByRatio, from, to) {
  const [bend, unbend] = isByRatio ? [Math.log, Math.exp] : [Number, Number];
  const [low, high] = isByRatio ? [least / 1.2, most * 1.2] : [Math.min(least * 1.05, 0), Math.max(most * 1.05, 0) || 1];
  const unit = 10 ** Math.floor(Math.log10(isByRatio ? low : (high - low) / 8));
  const step = [1, 2, 5, 10].map((factor) => factor * unit).find((size) => (high - low) / size <= 8) ?? unit;
  const marks = Array.from({ length: 60 }, (_, index) =>
    (isByRatio ? [1, 2, 5][index % 3] * unit * 10 ** Math.floor(index / 3) : (Math.ceil(low / step) + index) * step));
  const place = (/** @type {number} */ value) => from + ((to - from) * (bend(value) - bend(low))) / (bend(high) - bend(low));
  return { bend, unbend, place, low, high, marks: marks.filter((mark) => mark >= low && mark <= high) };
}

/** @param {Dot[]} outliers @param {string} stat */
function outlierTable(outliers, stat) {
  const cell = (/** @type {string} */ tag, /** @type {string} */ text) => html(tag, { class: "number" }, text);
  return html("table", { id: "outliers" },
    html("tr", {}, html("th", {}, "Item"), html("th", {}, "For its price"), cell("th", "Price"), cell("th", stat), cell("th", "Usual at that price")),
    ...outliers.map((dot) => html("tr", {},
      html("td", {}, linkTo(dot.item)), html("td", {}, dot.oddness > 0 ? "▲ much more" : "▼ much less"),
      ...[dot.price, dot.value, dot.usual].map((number) => cell("td", numbers.format(number))))));
}

/** @param {Item[]} shown @param {string} stat @returns {Child[]} */
function plotOf(shown, stat) {
  const [width, height, left, bottom] = [960, 460, 70, 410];
  const ranges = [rangeOf(shown.map((item) => item.price ?? 0)), rangeOf(shown.map((item) => item.stats[stat]))];
  // Either both scales are logarithmic or neither is, so a stat proportional to price makes a straight line.
  const isByRatio = ranges.every(([least]) => least > 0) && ranges.some(([least, most]) => most / least > 30);
  const across = scaleFor(ranges[0], isByRatio, left, width - 20);
  const up = scaleFor(ranges[1], isByRatio, bottom, 20);
  const points = shown.map((item) => [across.bend(item.price ?? 0), up.bend(item.stats[stat])]);
  const line = fitLine(points);
  const misses = points.map(([x, y]) => y - line(x));
  // The spread is the scaled median absolute deviation from the line. It has a floor, so that a tiny
  // deviation does not make an outlier when most points lie right on the line.
  const spread = Math.max(1.48 * medianOf(misses.map(Math.abs)), (up.bend(up.high) - up.bend(up.low)) / 40);
  /** @type {Dot[]} */
  const dots = shown.map((item, index) => ({ item, price: item.price ?? 0, value: item.stats[stat], usual: up.unbend(line(points[index][0])), oddness: misses[index] / spread }));
  const outliers = dots.filter((dot) => dots.length >= 5 && Math.abs(dot.oddness) > 3).sort((one, other) => Math.abs(other.oddness) - Math.abs(one.oddness)).slice(0, 30);

  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${stat} against price` },
    ...across.marks.flatMap((mark) => [
      svg("path", { class: "grid", d: `M${across.place(mark)},20 V${bottom}` }),
      svg("text", { class: "faint", x: across.place(mark), y: bottom + 18, "text-anchor": "middle" }, numbers.format(mark))]),
    ...up.marks.flatMap((mark) => [
      svg("path", { class: "grid", d: `M${left},${up.place(mark)} H${width - 20}` }),
      svg("text", { class: "faint", x: left - 8, y: up.place(mark) + 4, "text-anchor": "end" }, numbers.format(mark))]),
    svg("text", { x: (width + left) / 2, y: height - 6, "text-anchor": "middle" }, "price"),
    svg("text", { transform: `translate(14,${bottom / 2}) rotate(-90)`, "text-anchor": "middle" }, stat),
    svg("svg", { height: bottom }, svg("path", { class: "trend", d: `M${[across.low, across.high].map((price) => `${across.place(price)},${up.place(up.unbend(line(across.bend(price))))}`).join(" L")}` })));
  /** @type {number[][]} */
  const labelled = [];
  for (const dot of new Set([...outliers, ...dots])) {
    const [x, y, isOdd] = [across.place(dot.price), up.place(dot.value), outliers.includes(dot)];
    const point = dot.oddness > 0 ? -7 : 7;
    const mark = isOdd ? svg("path", { class: point < 0 ? "dot above" : "dot below", d: `M${x},${y + point} l7,${-1.7 * point} h-14 z` }) : svg("circle", { class: "dot", cx: x, cy: y, r: 4 });
    picture.append(svg("a", { href: addressOf(dot.item), tabindex: -1 }, svg("title", {}, `${dot.item.name}: ${stat} ${dot.value}, price ${dot.price}`), mark));
    if (isOdd && labelled.every(([otherX, otherY]) => Math.abs(otherX - x) > 180 || Math.abs(otherY - y) > 15)) {
      labelled.push([x, y]);
      const side = x > width - 200 ? -1 : 1;
      picture.append(svg("text", { x: x + 11 * side, y: y + 4, "text-anchor": side > 0 ? "start" : "end" }, shortened(dot.item.name, 24)));
    }
  }
  const caption = `${counted(dots.length, "item")}. The dashed line is what a price usually buys.${outliers.length > 0 ? "" : " None is far from it."}`;
  return [picture, html("p", { class: "faint" }, caption), ...part("Outliers", outliers.length > 0 ? outlierTable(outliers, stat) : null)];
}

const priced = items.filter((item) => item.price !== undefined);

function showPlot() {
  const [stat, slot] = ["stat", "slot"].map((id) => /** @type {HTMLSelectElement} */ (byId(id)).value);
  const shown = priced.filter((item) => Object.hasOwn(item.stats, stat) && (!slot || item.slots.includes(slot)));
  byId("chart").replaceChildren();
  fill(byId("chart"), {}, shown.length > 0 ? plotOf(shown, stat) : [html("p", {}, `No item has both a price and ${stat ? "this" : "a"} stat.`)]);
}

function setUpPlot() {
  const stats = [...Map.groupBy(priced.flatMap((item) => Object.keys(item.stats)), String)].sort((one, other) => other[1].length - one[1].length);
  const slots = [...new Set(priced.flatMap((item) => item.slots))].sort();
  fill(byId("stat"), {}, stats.map(([name, uses]) => html("option", { value: name }, `${name} (${uses.length})`)));
  fill(byId("slot"), {}, ["", ...slots].map((name) => html("option", { value: name }, name || "any")));
  for (const id of ["stat", "slot"]) byId(id).addEventListener("change", showPlot);
  byId("plot-view").querySelector(".controls")?.toggleAttribute("hidden", stats.length === 0);
}
