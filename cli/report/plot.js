/** @typedef {{item: Item, price: number, value: number, usual: number, oddness: number}} Dot */

const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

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
    html("tr", {}, html("th", {}, "Item"), html("th", { class: "wide" }, "For its price"), cell("th", "Price"), cell("th", stat), cell("th", "Usual")),
    ...outliers.map((dot) => html("tr", {},
      html("td", {}, linkTo(dot.item)), html("td", { class: "wide" }, dot.oddness > 0 ? "▲ much more" : "▼ much less"),
      ...[dot.price, dot.value, dot.usual].map((number) => cell("td", numbers.format(number))))));
}

/** With fewer items than this, no line can say what is usual. */
const fewestToCompare = 5;

/** The items that have one price and one value are one spot. @param {Dot} dot */
function spotOf(dot) {
  return `${dot.price},${dot.value}`;
}

/** @param {Dot[]} spot @param {string} stat @param {number} x @param {number} y @param {boolean} isOdd */
function markOf(spot, stat, x, y, isOdd) {
  const [dot] = spot;
  const tone = !isOdd ? "" : dot.oddness > 0 ? " above" : " below";
  const tip = svg("title", {}, `${shortened(spot.map((one) => one.item.name).join(", "), 200)}: ${stat} ${dot.value}, price ${dot.price}`);
  if (spot.length > 1) {
    return svg("a", { href: hashWith({ spot: spotOf(dot) }), tabindex: -1 }, tip, svg("circle", { class: `dot several${tone}`, cx: x, cy: y, r: 5 + 3 * String(spot.length).length }),
      svg("text", { class: "count", x, y: y + 4, "text-anchor": "middle" }, String(spot.length)));
  }
  const point = dot.oddness > 0 ? -7 : 7;
  return svg("a", { href: addressOf("item", dot.item.id), tabindex: -1 }, tip,
    isOdd ? svg("path", { class: `dot${tone}`, d: `M${x},${y + point} l7,${-1.7 * point} h-14 z` }) : svg("circle", { class: "dot", cx: x, cy: y, r: 5 }));
}

/** @param {Item[]} shown @param {string} stat @param {string} pickedSpot @returns {Child[]} */
function plotOf(shown, stat, pickedSpot) {
  // The picture is drawn at the size that it is shown at, so its text is as large on a phone as anywhere.
  const width = Math.min(byId("view").clientWidth - (innerWidth > 512 ? 34 : 18), 1024);
  const [height, left] = [Math.min(460, width * 1.1), 62];
  const bottom = height - 46;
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
  const outliers = dots.filter((dot) => dots.length >= fewestToCompare && Math.abs(dot.oddness) > 3).sort((one, other) => Math.abs(other.oddness) - Math.abs(one.oddness)).slice(0, 30);

  const picture = svg("svg", { width, height, role: "group", "aria-label": `${stat} against price` },
    ...across.marks.filter((_, index) => index % Math.ceil((across.marks.length * 56) / (width - left)) === 0).flatMap((mark) => [
      svg("path", { class: "grid", d: `M${across.place(mark)},20 V${bottom}` }),
      svg("text", { class: "faint", x: across.place(mark), y: bottom + 18, "text-anchor": "middle" }, brief.format(mark))]),
    ...up.marks.flatMap((mark) => [
      svg("path", { class: "grid", d: `M${left},${up.place(mark)} H${width - 20}` }),
      svg("text", { class: "faint", x: left - 8, y: up.place(mark) + 4, "text-anchor": "end" }, brief.format(mark))]),
    svg("text", { x: (width + left) / 2, y: height - 6, "text-anchor": "middle" }, "price"),
    svg("text", { transform: `translate(14,${bottom / 2}) rotate(-90)`, "text-anchor": "middle" }, stat),
    dots.length < fewestToCompare ? null : svg("svg", { height: bottom }, svg("path", { class: "trend", d: `M${[across.low, across.high].map((price) => `${across.place(price)},${up.place(up.unbend(line(across.bend(price))))}`).join(" L")}` })));
  const spots = Map.groupBy(dots, spotOf);
  for (const spot of spots.values()) {
    picture.append(markOf(spot, stat, across.place(spot[0].price), up.place(spot[0].value), spot.some((dot) => outliers.includes(dot))));
  }
  /** @type {number[][]} */
  const labelled = [];
  for (const dot of dots.length < 12 ? dots : outliers) {
    const [x, y] = [across.place(dot.price), up.place(dot.value)];
    if (labelled.every(([otherX, otherY]) => Math.abs(otherX - x) > 260 || Math.abs(otherY - y) > 15)) {
      labelled.push([x, y]);
      const side = x > Math.max(width - 200, width / 2) ? -1 : 1;
      picture.append(svg("a", { href: addressOf("item", dot.item.id), class: "label" },
        svg("text", { x: x + 13 * side, y: y + 4, "text-anchor": side > 0 ? "start" : "end" }, shortened(dot.item.name, 22))));
    }
  }
  const verdict = dots.length < fewestToCompare ? `That is too few to tell what a price usually buys, so none was checked.`
    : `The dashed line is what a price usually buys.${outliers.length > 0 ? "" : " None is far from it."}`;
  const picked = spots.get(pickedSpot) ?? [];
  return [picture, html("p", { class: "faint" }, `${counted(dots.length, "item")}. ${verdict}`),
    ...part(`Price ${picked[0]?.price}, ${stat} ${picked[0]?.value}`, picked.length > 0 ? html("p", { id: "spot" }, ...joined(picked.map((dot) => [linkTo(dot.item)]), ", ")) : null),
    ...part("Outliers", outliers.length > 0 ? outlierTable(outliers, stat) : null)];
}

/** The names, from the most frequent down. @param {string[]} names */
function byFrequency(names) {
  return [...Map.groupBy(names, String)].sort((one, other) => other[1].length - one[1].length).map(([name]) => name);
}

const priced = items.filter((item) => item.price !== undefined);

/** A price buys different amounts in different slots, so the plot starts with one slot. @param {URLSearchParams} settings */
function plotChoices(settings) {
  const stat = settings.get("stat") ?? byFrequency(priced.flatMap((item) => Object.keys(item.stats)))[0] ?? "";
  const slots = priced.filter((item) => statOf(item, stat) !== undefined).flatMap((item) => item.slots);
  return { stat, slot: settings.get("slot") ?? byFrequency(slots)[0] ?? "*" };
}

/** @param {URLSearchParams} settings @returns {Child[]} */
function plotView(settings) {
  const { stat, slot } = plotChoices(settings);
  const shown = priced.filter((item) => statOf(item, stat) !== undefined && (slot === "*" || item.slots.includes(slot)));
  const nothing = html("p", {}, `No item${slot === "*" ? "" : " of this slot"} has both a price and ${stat ? "this" : "a"} stat.`);
  return [fill(html("div", { id: "chart", class: "card" }), {}, shown.length > 0 ? plotOf(shown, stat, settings.get("spot") ?? "") : [nothing])];
}
