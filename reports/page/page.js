// Draws the charts and wires up the page. Without it, the page shows every chart's table.

/** @type {PageData} */
const page = JSON.parse(document.getElementById("charts")?.textContent ?? "");
/** @type {Set<string>} */
const hiddenRules = new Set();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

const tooltip = document.body.appendChild(element("div", { id: "tooltip", hidden: true }));

/**
 * @param {MouseEvent} event
 * @param {string | undefined} text
 */
function showTooltip(event, text) {
  tooltip.hidden = !text;
  if (!text) return;
  tooltip.textContent = text;
  const room = document.documentElement.clientWidth - tooltip.offsetWidth - 4;
  tooltip.style.left = `${Math.max(4, Math.min(event.clientX + 12, room))}px`;
  tooltip.style.top = `${Math.max(4, event.clientY - tooltip.offsetHeight - 12)}px`;
}

class ChartFigure {
  /**
   * @param {HTMLElement} figure
   * @param {Chart} chart
   */
  constructor(figure, chart) {
    this.figure = figure;
    this.chart = chart;
    this.holder = /** @type {HTMLElement} */ (figure.querySelector(".chart"));
    this.views = [...new Set(chart.points.map(([view]) => view))];
    this.shown = this.views[0];
    /** @type {import("vega").View | undefined} */
    this.view = undefined;
    if (this.shown !== "") this.addChooser();
    this.addTools();
  }

  addChooser() {
    // Or a browser that comes Back puts its old choice over a chart of the first.
    const select = element("select", { autocomplete: "off" });
    select.onchange = () => showView(select.value);
    this.holder.before(element("label", { className: "view" }, `${this.chart.viewTitle} `, select));
  }

  /** Makes the dropdown and the table of numbers agree with what is about to be drawn. */
  settle() {
    const select = this.figure.querySelector("select");
    if (!select) return;
    const offered = this.views.filter((view) => !hiddenRules.has(view));
    if (offered.length > 0 && !offered.includes(this.shown)) this.shown = offered[0];
    select.replaceChildren(...offered.map((view) => new Option(view, view, view === this.shown, view === this.shown)));
    const rows = [...(this.figure.querySelector("tbody")?.rows ?? [])];
    /** @param {number} column */
    const namesViews = (column) => rows.every((row) => this.views.includes(row.cells[column].textContent ?? ""));
    const column = [...rows[0].cells].findIndex((cell) => namesViews(cell.cellIndex));
    for (const row of rows) row.hidden = column >= 0 && row.cells[column].textContent !== this.shown;
  }

  addTools() {
    const numbers = /** @type {HTMLDetailsElement} */ (this.figure.querySelector(".numbers"));
    numbers.open = false;
    const buttons = /** @type {const} */ (["svg", "png"]).map((format) =>
      element("button", { onclick: () => this.save(format) }, `Save ${format.toUpperCase()}`),
    );
    this.figure.append(element("div", { className: "tools" }, numbers, element("div", { className: "save" }, ...buttons)));
  }

  /**
   * @param {number} width
   * @param {boolean} [whole] No name is cut short.
   */
  spec(width, whole = false) {
    const { chart } = this;
    const data = chart.points
      // A rule set may be the view of a heat map, a series, or an item of a ranking.
      .filter(([view, series, x]) => view === this.shown && !hiddenRules.has(view) && !hiddenRules.has(series || x))
      .map((point) => datumOf(chart, point));
    const spans = chart.spans.filter((span) => span.view === this.shown);
    return data.length === 0 ? null : specOf({ chart, data, spans, rules: page.rules.map(fitForVega), width, whole });
  }

  async draw() {
    this.view?.finalize();
    this.settle();
    const spec = this.spec(this.holder.clientWidth);
    // Keeps the page from jumping while the chart is away.
    this.holder.style.minHeight = `${this.holder.clientHeight}px`;
    this.holder.replaceChildren(spec ? "" : element("p", { className: "note" }, "Nothing for the rule sets shown."));
    if (spec) {
      this.view = viewOf(spec).tooltip((_handler, event, _item, text) => showTooltip(event, text));
      this.view.initialize(this.holder).hover();
      // A finger has left the mark by the time that it lifts, so a tap is not a hover.
      this.view.addEventListener("click", (event, item) => showTooltip(/** @type {MouseEvent} */ (event), item?.datum?.tip));
      await this.view.runAsync();
    }
    this.holder.style.minHeight = "";
  }

  /**
   * Saves the chart with all that it needs to stand alone, at one size whatever the screen.
   * @param {"svg" | "png"} format
   */
  async save(format) {
    const spec = this.spec(760, true);
    if (!spec) return;
    const rules = page.rules.filter((name) => !hiddenRules.has(name));
    if (rules[0] === page.rules[0] && page.rules.length > 1) rules[0] += " (the baseline)";
    const about = [
      `${document.querySelector("h1")?.textContent}. Rule sets: ${rules.join(", ")}`,
      this.shown && `${this.chart.viewTitle}: ${this.shown}`,
      this.figure.querySelector("figcaption p")?.textContent ?? "",
    ];
    const title = {
      text: brokenUp(this.figure.querySelector("h3")?.textContent ?? "", 75),
      subtitle: about.filter(Boolean).flatMap((text) => brokenUp(text, 105)),
    };
    const href = await viewOf({ ...spec, title, padding: 16 }).toImageURL(format, format === "png" ? 2 : 1);
    element("a", { href, download: `${this.figure.id}.${format}` }).click();
  }
}

const figures = Object.entries(page.charts)
  .map(([id, chart]) => new ChartFigure(/** @type {HTMLElement} */ (document.getElementById(id)), chart))
  .sort((a, b) => a.figure.offsetTop - b.figure.offsetTop);

let underWay = 0;

/** @param {ChartFigure[]} chosen */
async function drawAll(chosen = figures) {
  document.body.ariaBusy = String(++underWay > 0);
  for (const figure of chosen) {
    await figure.draw().catch(reportError);
    await new Promise((resolve) => setTimeout(resolve)); // Lets the browser show what is ready.
  }
  document.body.ariaBusy = String(--underWay > 0);
}

/**
 * Charts that share a view change together, so that they can still be compared.
 * @param {string} view
 */
function showView(view) {
  const sharing = figures.filter((figure) => figure.views.includes(view));
  for (const figure of sharing) figure.shown = view;
  void drawAll(sharing);
}

/** @param {Look} look */
function swatch({ colour, dash, shape }) {
  const line = `<path d="M-13 0h26" stroke="${colour}" stroke-width="2" stroke-dasharray="${dash.join(" ")}"/>`;
  const outline = { square: "M-4-4h8v8h-8z", diamond: "M0-6l6 6-6 6-6-6z", "triangle-up": "M0-5l6 10h-12z" }[shape];
  const point = outline ? `<path d="${outline}" fill="${colour}"/>` : `<circle r="4.5" fill="${colour}"/>`;
  const innerHTML = `<svg width="26" height="12" viewBox="-13 -6 26 12" aria-hidden="true">${line}${point}</svg>`;
  return element("span", { innerHTML });
}

/** The first pick shows that rule set beside the baseline; later ones add and remove. */
function addKey() {
  const key = document.getElementById("key");
  if (!key || page.rules.length <= 2 || figures.length === 0) return;
  const buttons = page.rules.map((name, index) =>
    element("button", { ariaPressed: "true", onclick: () => pick(name) }, swatch(lookOf(index)), name),
  );
  /** @param {string} [name] With none, all are shown. */
  function pick(name) {
    if (name === undefined) {
      hiddenRules.clear();
    } else if (hiddenRules.size === 0) {
      for (const other of page.rules.slice(1)) if (other !== name) hiddenRules.add(other);
    } else if (!hiddenRules.delete(name)) {
      hiddenRules.add(name);
    }
    buttons.forEach((button, index) => (button.ariaPressed = String(!hiddenRules.has(page.rules[index]))));
    void drawAll();
  }
  const bands = page.rules.length > FEW_SERIES ? ` Charts draw intervals for up to ${FEW_SERIES}.` : "";
  const hint = element("span", { className: "note" }, `Pick rule sets to chart beside the baseline.${bands}`);
  key.append(...buttons, element("button", { onclick: () => pick() }, "All"), hint);
  key.hidden = false;
  // What takes the focus is scrolled clear of the key.
  new ResizeObserver(() => (document.documentElement.style.scrollPaddingTop = `${key.offsetHeight + 8}px`)).observe(key);
}

function layOut() {
  fitTables(document.body.classList.contains("printing"));
  void drawAll();
}

let drawnWidth = innerWidth;
let resizing = 0;
addEventListener("resize", () => {
  // A phone's address bar changes the height at every scroll.
  if (innerWidth === drawnWidth) return;
  drawnWidth = innerWidth;
  clearTimeout(resizing);
  resizing = window.setTimeout(layOut, 150);
});
addEventListener("scroll", () => (tooltip.hidden = true));
addEventListener("pointerdown", () => (tooltip.hidden = true));
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("#section-method details, #further, .rule details")) details.setAttribute("open", "");
  // The page takes the paper's width, and is drawn again at once: the browser does not wait.
  document.body.classList.add("printing");
  fitTables(true);
  for (const figure of figures) figure.draw().catch(reportError);
});
addEventListener("afterprint", () => {
  document.body.classList.remove("printing");
  layOut();
});

addKey();
layOut();
