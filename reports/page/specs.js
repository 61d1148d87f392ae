// A Vega-Lite specification for each kind of chart, for the report and the workbench.
/* exported brokenUp, datumOf, fitForVega, lookOf, specOf, viewOf, FEW_SERIES */

const INK = "#1d2329";
const QUIET = "#5b646d";

const BASELINE = "#7b858f";
/** Okabe and Ito's colours, then darker ones of Paul Tol's: both sets are made for colour-blind readers. */
const COLOURS = [
  ...["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"],
  ...["#882255", "#332288", "#117733", "#aa4499", "#999933", "#44aa99"],
];
/** Each six rule sets take the next dash and shape, so colour is never all that tells two sixes apart. */
const DASHES = [[1, 0], [7, 3], [2, 2]];
const SHAPES = ["circle", "diamond", "triangle-up"];
/** For series that are not rule sets. */
const OTHER_COLOURS = ["#6c5b9e", "#b5a642", "#2e2250", "#5f9ea0"];
/** With more series than this, bands and grouped bars would bury each other. */
const FEW_SERIES = 4;
const NARROW = 480;
const CHARACTER_WIDTH = 6.6;

/**
 * How the nth rule set is drawn, in every chart.
 * @param {number} index
 * @returns {Look}
 */
function lookOf(index) {
  if (index === 0) return { colour: BASELINE, dash: DASHES[0], shape: "square" };
  const round = Math.floor((index - 1) / 6);
  return {
    colour: COLOURS[(index - 1) % COLOURS.length],
    dash: DASHES[round % DASHES.length],
    shape: SHAPES[round % SHAPES.length],
  };
}

/**
 * @param {Datum[]} data
 * @param {"x" | "series"} field
 */
const distinct = (data, field) => [...new Set(data.map((datum) => datum[field]))];

/**
 * Colour, dash and shape by series. The legend is in the chart so that an exported one stands alone.
 * @param {Drawing} drawing
 */
function seriesChannels({ data, rules, width, whole }) {
  const present = distinct(data, "series");
  const ofRules = present.every((name) => rules.includes(name));
  const domain = ofRules ? rules.filter((name) => present.includes(name)) : present;
  const looks = domain.map((name, i) =>
    ofRules ? lookOf(rules.indexOf(name)) : { ...lookOf(1), colour: OTHER_COLOURS[i % OTHER_COLOURS.length], shape: SHAPES[i % 3] },
  );
  const entries = domain.map((name) => Math.min(whole ? Infinity : 28, name.length) * CHARACTER_WIDTH + 26);
  const oneRow = entries.reduce((sum, entry) => sum + entry) <= width;
  const columns = oneRow ? domain.length : Math.max(1, Math.floor(width / Math.max(...entries)));
  const layout = { title: null, orient: "top", columns, symbolOpacity: 1 };
  const legend = domain.join("") === "" ? null : layout;
  /** @param {keyof Look} part */
  const by = (part) => ({ field: "series", type: "nominal", scale: { domain, range: looks.map((look) => look[part]) } });
  return {
    domain,
    color: { ...by("colour"), legend },
    shape: { ...by("shape"), legend },
    strokeDash: { ...by("dash"), legend: null },
  };
}

/**
 * @param {Chart} chart
 * @param {number} length A title that would be longer has its unit on a second line.
 */
function valueAxis({ valueTitle }, length) {
  const title = valueTitle.length * CHARACTER_WIDTH > length ? valueTitle.split(/ (?=\()/) : valueTitle;
  return { title, tickCount: Math.min(6, length / 45), format: ",.6~r" };
}

/**
 * When every figure is none or all, an axis fitted to the intervals would make much out of nothing.
 * @param {Drawing} drawing
 */
function valueDomain({ chart, data }) {
  const all = chart.share ? 100 : 1;
  const extreme = !chart.difference && data.every(({ value, high }) => (value === 0 || value === all) && (high ?? 0) <= all);
  return extreme ? { domainMin: 0, domainMax: all } : {};
}

/**
 * A line at 0 for differences, and a dashed one at the chart's reference value.
 * @param {Chart} chart
 * @param {"x" | "y"} channel
 * @returns {Spec[]}
 */
function guides(chart, channel) {
  /** @param {number} at */
  const place = (at) => ({
    data: { values: [{ at, label: chart.referenceLabel }] },
    encoding: { [channel]: { field: "at", type: "quantitative" } },
  });
  /** @type {Spec[]} */
  const layers = chart.difference ? [{ ...place(0), mark: { type: "rule", color: INK, aria: false } }] : [];
  if (chart.reference === null) return layers;
  const line = place(chart.reference);
  const corner = channel === "x" ? { y: 0, dy: -7 } : { x: 4, dy: -7, align: "left" };
  return [
    ...layers,
    { ...line, mark: { type: "rule", color: QUIET, strokeDash: [4, 3], aria: false } },
    { ...line, mark: { type: "text", color: QUIET, ...corner }, encoding: { ...line.encoding, text: { field: "label" } } },
  ];
}

const TOOLTIP = { tooltip: { field: "tip" }, description: { field: "tip" } };

/**
 * Lines with bands, or points with a fitted curve.
 * @param {Drawing} drawing
 * @returns {Spec}
 */
function curves(drawing) {
  const { chart, data, spans, rules, width } = drawing;
  const { domain, color, shape, strokeDash } = seriesChannels({ ...drawing, width: width - 50 });
  const xs = distinct(data, "x");
  const numeric = xs.length > 1 && xs.every((x) => x !== "" && Number.isFinite(Number(x)));
  /** @param {string} x */
  const at = (x) => (numeric ? Number(x) : x);
  // A time of day is a fraction of its day.
  const whole = chart.xTitle === "Day" || xs.every((x) => Number.isInteger(Number(x)));
  const ticks = Math.min(xs.length - 1, width / 45);
  const x = numeric
    ? {
        type: "quantitative",
        scale: { zero: false, nice: false, padding: 8 },
        axis: { title: chart.xTitle, grid: false, tickCount: ticks, format: ",.6~r", ...(whole && { tickMinStep: 1 }) },
      }
    : { type: "ordinal", scale: { domain: xs }, axis: { title: chart.xTitle, labelAngle: xs.length * 70 > width ? -35 : 0 } };
  const height = width < NARROW ? 190 : 220;
  const scale = { zero: chart.fromZero, ...valueDomain(drawing) };
  const y = { type: "quantitative", axis: valueAxis(chart, height), scale };
  const position = { x: { ...x, field: "at" }, y: { ...y, field: "value" } };
  const interval = { x: position.x, y: { ...y, field: "low" }, y2: { field: "high" }, color: { ...color, legend: null } };
  // The baseline is thicker, so that it still shows under a line that matches it.
  const values = data.map((datum) => ({ ...datum, at: at(datum.x), thickness: datum.series === rules[0] ? 3.5 : 2 }));
  const fit = chart.kind === "fit";
  const measured = { values: values.filter((datum) => !fit || datum.series === domain[0]) };
  const joined = { values: values.filter((datum) => !fit || datum.series !== domain[0]) };
  const spread = fit || xs.length === 1 ? { type: "rule", strokeWidth: 1.5 } : { type: "area", opacity: 0.16 };
  return {
    height,
    layer: [
      {
        data: { values: spans.map((span) => ({ at: at(span.from), to: at(span.to), tip: span.label })) },
        mark: { type: "rect", color: INK, opacity: 0.08 },
        encoding: { x: position.x, x2: { field: "to" }, ...TOOLTIP },
      },
      ...(domain.length <= FEW_SERIES ? [{ data: measured, mark: { ...spread, aria: false }, encoding: interval }] : []),
      ...guides(chart, "y"),
      {
        data: joined,
        mark: { type: "line", strokeWidth: { expr: "datum.thickness" }, aria: false, ...(fit && { interpolate: "monotone" }) },
        encoding: { ...position, color: interval.color, strokeDash },
      },
      {
        data: measured,
        // The clear stroke makes a point easier to hit with a finger.
        mark: { type: "point", filled: true, opacity: 1, size: xs.length > 30 ? 8 : 42, stroke: "transparent", strokeWidth: 12 },
        encoding: { ...position, color, shape, ...TOOLTIP },
      },
    ],
    resolve: { scale: { color: "independent", shape: "independent", strokeDash: "independent" } },
  };
}

/**
 * Breaks a label into lines at spaces, dots and hyphens, and within a word that is longer than a line.
 * @param {string} label
 * @param {number} length
 */
function brokenUp(label, length) {
  const lines = [""];
  for (const word of label.match(new RegExp(`[^ .-]{1,${Math.max(Math.floor(length), 1)}}[ .-]*|[ .-]+`, "gu")) ?? []) {
    if (lines[lines.length - 1] !== "" && (lines[lines.length - 1] + word).trimEnd().length > length) lines.push("");
    lines[lines.length - 1] += word;
  }
  return lines.map((line) => line.trimEnd());
}

/**
 * A row for each item: bars or dots, with whiskers.
 * @param {Drawing} drawing
 * @returns {Spec}
 */
function rows(drawing) {
  const { chart, data, rules, width } = drawing;
  const items = distinct(data, "x");
  const ranking = data.every((datum) => datum.series === "" && rules.includes(datum.x));
  const coloured = ranking ? data.map((datum) => ({ ...datum, series: datum.x })) : data;
  const labelWidth = Math.min(width * 0.42, 380);
  const labels = items.map((item) => brokenUp(item, labelWidth / CHARACTER_WIDTH));
  const plotWidth = width - Math.max(...labels.flat().map((line) => line.length)) * CHARACTER_WIDTH;
  const { domain, color, shape } = seriesChannels({ ...drawing, data: coloured, width: plotWidth });
  const shared = data.length > items.length;
  const crowded = shared && domain.length > FEW_SERIES;
  const dots = chart.kind === "dots" || crowded;
  const grouped = shared && !crowded;
  const lines = Math.max(...labels.map((label) => label.length));
  const step = Math.max(grouped ? 15 * domain.length + 12 : 26, 13 * lines + 8);
  const y = {
    field: "row",
    type: "ordinal",
    scale: { type: "band", paddingInner: grouped ? 0.25 : 0.35, paddingOuter: 0.15 },
    axis: {
      title: null,
      ticks: false,
      domain: false,
      grid: dots,
      labelPadding: 8,
      labelLimit: drawing.whole ? 0 : labelWidth + 20,
      labelColor: INK,
      labelLineHeight: 13,
      labelExpr: "labels[datum.value]",
      labelOffset: { expr: "-6.5 * (length(labels[datum.value]) - 1)" },
    },
  };
  const place = { y, ...(grouped && { yOffset: { field: "series", scale: { domain } } }) };
  // The range leaves room for the figure after the longest bar.
  const scale = { rangeMax: { expr: "width - 36" }, ...valueDomain(drawing) };
  const x = { type: "quantitative", axis: valueAxis(chart, plotWidth), scale };
  const opacity = { field: "strength", type: "quantitative", scale: null };
  const values = coloured.map((datum) => ({
    ...datum,
    row: items.indexOf(datum.x),
    end: Math.max(datum.high ?? datum.value, 0),
    strength: chart.difference && !datum.clear && !dots ? 0.35 : 1,
  }));
  const paint = ranking ? { ...color, legend: null } : color;
  const body = dots
    ? { mark: { type: "point", filled: true, size: 70 }, encoding: { shape } }
    : { mark: { type: "bar" }, encoding: {} };
  const whiskers = {
    mark: { type: "rule", color: INK, aria: false },
    encoding: { ...place, x: { ...x, field: "low" }, x2: { field: "high" } },
  };
  const figures = {
    mark: { type: "text", align: "left", dx: dots ? 8 : 5, color: INK, aria: false },
    encoding: { ...place, x: { ...x, field: "end" }, text: { field: "short" } },
  };
  return {
    params: [{ name: "labels", value: labels }],
    height: step * items.length,
    data: { values },
    layer: [
      {
        mark: body.mark,
        encoding: { ...place, ...body.encoding, x: { ...x, field: "value", stack: null }, color: paint, opacity, ...TOOLTIP },
      },
      ...(crowded ? [] : [whiskers, figures]),
      ...guides(chart, "x"),
    ],
  };
}

/**
 * Coloured where the difference is clear. On a narrow page the long side runs downwards.
 * @param {Drawing} drawing
 * @returns {Spec}
 */
function heat({ chart, data, width }) {
  const xs = distinct(data, "x");
  const series = distinct(data, "series");
  const turned = (width - 110) / xs.length < 34 && xs.length > series.length;
  const along = { field: "x", type: "ordinal", scale: { domain: xs }, title: chart.xTitle };
  const across = { field: "series", type: "ordinal", scale: { domain: series }, title: chart.seriesTitle };
  const [x, y] = turned ? [across, along] : [along, across];
  const cellWidth = (width - 70) / x.scale.domain.length;
  const slanted = x.scale.domain.some((label) => label.length * CHARACTER_WIDTH > cellWidth);
  const bare = { ticks: false, domain: false, labelPadding: 5 };
  const reach = data.reduce((most, datum) => Math.max(most, datum.clear ? Math.abs(datum.value) : 0), 0) || 1;
  const colours = {
    field: "value",
    type: "quantitative",
    // A square root, so that one extreme corner does not bleach the rest.
    scale: { type: "sqrt", domain: [-reach, 0, reach], range: ["#2166ac", "#f6f4ee", "#b2182b"], interpolate: "lab" },
    legend: { title: chart.valueTitle, orient: "bottom", gradientLength: Math.min(240, width / 2), titleLimit: width, tickCount: 3 },
  };
  const figures = {
    mark: { type: "text", fontSize: 10.5, aria: false },
    encoding: { text: { field: "short" }, color: { field: "ink", type: "nominal", scale: null } },
  };
  /** @param {Datum} datum */
  const inkOf = (datum) => (!datum.clear ? "#79818a" : Math.abs(datum.value) > 0.4 * reach ? "#fff" : INK);
  return {
    height: y.scale.domain.length * (turned ? 22 : 32),
    data: { values: data.map((datum) => ({ ...datum, ink: inkOf(datum) })) },
    encoding: { x: { ...x, axis: { ...bare, labelAngle: slanted ? -35 : 0 } }, y: { ...y, axis: bare } },
    layer: [
      {
        mark: { type: "rect", stroke: "#fff", strokeWidth: 1.5 },
        encoding: { color: { condition: { test: "datum.clear", ...colours }, value: "#f5f5f5" }, ...TOOLTIP },
      },
      ...(cellWidth >= 30 ? [{ ...figures, encoding: { ...figures.encoding, ...TOOLTIP } }] : []),
    ],
    resolve: { scale: { color: "independent" } },
  };
}

/**
 * @param {Drawing} drawing
 * @returns {Spec}
 */
function specOf(drawing) {
  const make = { lines: curves, fit: curves, bars: rows, dots: rows, heat }[drawing.chart.kind];
  const text = { labelColor: QUIET, labelFontSize: 11.5, titleColor: QUIET, titleFontSize: 11.5, titleFontWeight: "normal" };
  return {
    ...make(drawing),
    width: drawing.width,
    autosize: { type: "fit-x", contains: "padding" },
    padding: 4,
    background: "#fff",
    config: {
      font: "system-ui, sans-serif",
      view: { stroke: null },
      axis: { ...text, ...(drawing.whole && { labelLimit: 0 }), gridColor: "#ececea", domainColor: "#c4c7c9", tickColor: "#c4c7c9", titlePadding: 8 },
      legend: { ...text, labelColor: INK, labelLimit: drawing.whole ? 0 : 190, offset: drawing.chart.reference === null ? 12 : 22 },
      title: { anchor: "start", frame: "bounds", color: INK, subtitleColor: QUIET, fontSize: 15, offset: 10 },
      text: { fontSize: 11 },
    },
  };
}

/**
 * Vega keeps names as keys of plain objects, and fails on one such as "constructor". A space does not show.
 * @param {string} name
 */
const fitForVega = (name) => (name in Object.prototype ? `${name} ` : name);

/** @param {Spec} spec */
function viewOf(spec) {
  const compiled = vegaLite.compile(/** @type {import("vega-lite").TopLevelSpec} */ (/** @type {unknown} */ (spec)));
  return new vega.View(vega.parse(compiled.spec), { renderer: "svg" });
}

/**
 * @param {Chart} chart
 * @param {Chart["points"][number]} point
 * @returns {Datum}
 */
function datumOf(chart, [, series, x, value, low, high, short, long]) {
  const where = chart.kind === "bars" || chart.kind === "dots" ? x : `${chart.xTitle} ${chart.xTitle === "Day" ? parseInt(x) : x}`;
  const clear = (low ?? 0) > 0 || (high ?? 0) < 0;
  const tip = `${series}\n${where}\n${long}`.trim();
  return { series: fitForVega(series), x: fitForVega(x), value, low, high, short, clear, tip };
}
