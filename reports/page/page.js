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
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const tooltip = document.body.appendChild(element("div", { id: "tooltip", hidden: true }));

/** @type {import("vega").TooltipHandler} */
function showTooltip(_handler, event, _item, text) {
  tooltip.hidden = !text;
  if (!text) return;
  tooltip.textContent = text;
  const room = document.documentElement.clientWidth - tooltip.offsetWidth - 4;
  tooltip.style.left = `${Math.max(4, Math.min(event.clientX + 12, room))}px`;
  tooltip.style.top = `${Math.max(4, event.clientY - tooltip.offsetHeight - 12)}px`;
}

/** @param {Spec} spec */
function viewOf(spec) {
  const compiled = vegaLite.compile(/** @type {import("vega-lite").TopLevelSpec} */ (/** @type {unknown} */ (spec)));
  return new vega.View(vega.parse(compiled.spec), { renderer: "svg" });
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
    const views = [...new Set(chart.points.map(([view]) => view))];
    this.shown = views.includes(chart.firstView) ? chart.firstView : views[0];
    /** @type {import("vega").View | undefined} */
    this.view = undefined;
    if (this.shown !== "") this.addChooser(views);
    this.addTools();
  }

  /** @param {string[]} views */
  addChooser(views) {
    const select = element("select", {}, ...views.map((view) => new Option(view, view, false, view === this.shown)));
    select.onchange = () => showView(select.value);
    this.holder.before(element("label", { className: "view" }, `${this.chart.viewTitle} `, select));
  }

  addTools() {
    const numbers = /** @type {HTMLDetailsElement} */ (this.figure.querySelector(".numbers"));
    numbers.open = false;
    const buttons = /** @type {const} */ (["svg", "png"]).map((format) =>
      element("button", { onclick: () => this.save(format) }, `Save ${format.toUpperCase()}`),
    );
    this.figure.append(element("div", { className: "tools" }, numbers, element("div", { className: "save" }, ...buttons)));
  }

  /** @param {number} width */
  spec(width) {
    const { chart } = this;
    const data = chart.points
      .filter(([view, series]) => view === this.shown && !hiddenRules.has(series))
      .map(([, series, x, value, low, high, short, long]) => {
        const where = chart.kind === "bars" || chart.kind === "dots" ? x : `${chart.xTitle} ${x}`;
        const clear = (low ?? 0) > 0 || (high ?? 0) < 0;
        return { series, x, value, low, high, short, clear, tip: `${series}\n${where}\n${long}`.trim() };
      });
    const spans = chart.spans.filter((span) => span.view === this.shown);
    return data.length === 0 ? null : specOf({ chart, data, spans, rules: page.rules, width });
  }

  /** @param {number} width */
  async draw(width = this.holder.clientWidth) {
    this.view?.finalize();
    const spec = this.spec(width);
    this.holder.replaceChildren(spec ? "" : element("p", { className: "note" }, "Nothing for the rule sets shown."));
    if (!spec) return;
    this.view = viewOf(spec).tooltip(showTooltip).initialize(this.holder).hover();
    await this.view.runAsync();
  }

  /**
   * Saves the chart with its title, at one size whatever the screen.
   * @param {"svg" | "png"} format
   */
  async save(format) {
    const spec = this.spec(760);
    if (!spec) return;
    const about = [document.querySelector("h1")?.textContent, this.shown && `${this.chart.viewTitle}: ${this.shown}`];
    const title = { text: this.figure.querySelector("h3")?.textContent, subtitle: about.filter(Boolean).join(". ") };
    const href = await viewOf({ ...spec, title, padding: 16 }).toImageURL(format, format === "png" ? 2 : 1);
    element("a", { href, download: `${this.figure.id}.${format}` }).click();
  }
}

const figures = Object.entries(page.charts)
  .map(([id, chart]) => new ChartFigure(/** @type {HTMLElement} */ (document.getElementById(id)), chart))
  .sort((a, b) => a.figure.offsetTop - b.figure.offsetTop);

async function drawAll() {
  document.body.ariaBusy = "true";
  for (const figure of figures) {
    await figure.draw().catch(reportError);
    await new Promise((resolve) => setTimeout(resolve)); // Lets the browser show what is ready.
  }
  document.body.ariaBusy = "false";
}

/**
 * Charts that share a view change together, so that they can still be compared.
 * @param {string} view
 */
function showView(view) {
  for (const figure of figures) {
    const select = figure.figure.querySelector("select");
    if (!select || ![...select.options].some((option) => option.value === view)) continue;
    select.value = figure.shown = view;
    void figure.draw();
  }
}

/** @param {Look} look */
function swatch({ colour, dash }) {
  const line = `<path d="M0 5h22" stroke="${colour}" stroke-width="4" stroke-dasharray="${dash.join(" ")}"/>`;
  return element("span", { innerHTML: `<svg width="22" height="10" aria-hidden="true">${line}</svg>` });
}

function addKey() {
  const key = document.getElementById("key");
  if (!key || page.rules.length <= 2 || figures.length === 0) return;
  key.hidden = false;
  page.rules.forEach((name, index) => {
    const button = key.appendChild(element("button", { ariaPressed: "true" }, swatch(lookOf(index)), name));
    button.onclick = () => {
      if (!hiddenRules.delete(name)) hiddenRules.add(name);
      button.ariaPressed = String(!hiddenRules.has(name));
      void drawAll();
    };
  });
  const hint = page.rules.length > FEW_SERIES ? ` Intervals are drawn for ${FEW_SERIES} or fewer.` : "";
  key.append(element("span", { className: "note" }, `Click one to hide it.${hint}`));
}

function scrollStoriesToParting() {
  for (const mark of document.querySelectorAll("mark")) mark.parentElement?.scrollTo(0, mark.offsetTop - 160);
}

let drawnWidth = innerWidth;
let resizing = 0;
addEventListener("resize", () => {
  // A phone's address bar changes the height at every scroll.
  if (innerWidth === drawnWidth) return;
  drawnWidth = innerWidth;
  clearTimeout(resizing);
  resizing = window.setTimeout(drawAll, 150);
});
addEventListener("scroll", () => (tooltip.hidden = true));
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("#section-method details")) details.setAttribute("open", "");
});
document.getElementById("replay")?.addEventListener("toggle", scrollStoriesToParting);

addKey();
void drawAll();
