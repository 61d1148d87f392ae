// Opens the real program's reports in Chromium: RESPITE=build/respite node tests/reports/page_test.js
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { drawn, saveChart } from "../../reports/tools/browser.js";
import { marksOf, NAME, ogres, openSound, PHONE, respite, scenario, scratch } from "./pages.js";

/** @typedef {import("./pages.js").CsvRow} CsvRow */

/**
 * @param {Datum[]} marks
 * @param {CsvRow[]} rows Of shares.
 * @param {(mark: Datum, row: CsvRow) => boolean} same
 */
function assertPlotted(marks, rows, same) {
  assert.ok(rows.length > 0);
  assert.equal(marks.length, rows.length);
  for (const row of rows) {
    const mark = marks.find((candidate) => same(candidate, row));
    assert.deepEqual([mark?.value, mark?.low, mark?.high], [row.estimate, row.low, row.high].map((x) => 100 * Number(x)));
  }
}

/**
 * Checks that "3.1% (3.0–3.3)" is the row's estimate and interval, to the digits shown.
 * @param {string} text
 * @param {CsvRow | undefined} row
 * @param {number} scale
 */
function assertShown(text, row, scale) {
  assert.ok(row, `nothing in the CSV for ${text}`);
  const shown = text.match(/[-+]?\d+(\.\d+)?/g) ?? [];
  const exact = [row.estimate, row.low, row.high].filter((cell) => cell !== "").map((cell) => scale * Number(cell));
  assert.equal(shown.length, exact.length, text);
  shown.forEach((digits, i) => {
    const lastDigit = 10 ** -(digits.split(".")[1]?.length ?? 0);
    assert.ok(Math.abs(Number(digits) - exact[i]) <= 0.5001 * lastDigit, `${text} is not ${exact}`);
  });
}

test("a run's page shows the figures in its CSV files, and names as they were written", async () => {
  const { folder, report, table } = respite("run", ogres(), "--rules", "standard,revised", "--trials", "400");
  const page = await openSound(report, ["losses", "survival", "hp_left-by-day", "who-death_rate", "causes", "death-spiral", "healing"]);

  /** @type {{name: string, label: string, unit: string}[]} */
  const metrics = JSON.parse(readFileSync(join(folder, "run.json"), "utf8")).metrics;
  const rows = await page.$$eval("#all-figures tbody tr", (trs) => trs.map((tr) => [...tr.children].map((td) => td.textContent ?? "")));
  const [summary, differences] = [table("summary"), table("differences")];
  assert.equal(2 * rows.length, summary.length);
  for (const [label, standard, revised, difference] of rows) {
    const metric = metrics.find((m) => label === m.label || label === `${m.label} (${m.unit})`);
    const scale = metric?.unit === "share" ? 100 : 1;
    const levels = summary.filter((row) => row.metric === metric?.name);
    assertShown(standard, levels.find((row) => row.rules === "standard"), scale);
    assertShown(revised, levels.find((row) => row.rules === "revised"), scale);
    const compared = differences.find((row) => row.metric === metric?.name);
    if (compared) assertShown(difference, compared, scale);
  }
  const deaths = summary.find((row) => row.metric === "death_rate" && row.rules === "revised");
  const dead = (await page.innerText("#headline span")).match(/([\d.]+%) of characters end up dead/)?.[1] ?? "";
  assertShown(dead, { estimate: deaths?.estimate ?? "", low: "", high: "" }, 100);
  const lost = table("by_day").filter((row) => row.metric === "lost");
  assertPlotted(await marksOf(page, "lost-by-day"), lost, (mark, row) => mark.series === row.rules && mark.x === row.day);

  assert.ok((await page.textContent("#who-death_rate .chart"))?.includes(NAME));
  assert.ok((await page.textContent("#who-death_rate tbody th"))?.startsWith(NAME));
  await page.locator("#who-death_rate .role-mark path[aria-label]").first().hover();
  assert.ok((await page.innerText("#tooltip")).includes(NAME));

  await saveChart(page, "who-death_rate", join(scratch, "chart.svg"));
  assert.match(readFileSync(join(scratch, "chart.svg"), "utf8"), /^<svg.*&lt;\/script&gt;&lt;b&gt;/s);
  await saveChart(page, "survival", join(scratch, "chart.png"));
  assert.equal(readFileSync(join(scratch, "chart.png")).toString("latin1", 1, 4), "PNG");

  const again = join(scratch, "again.html");
  execFileSync(process.env.RESPITE ?? "build/respite", ["report", folder, "--out", again]);
  assert.ok(readFileSync(again).equals(readFileSync(report)), "`respite report` gives another page");
});

test("a run with no deaths, and one where everyone dies, say so on a phone", async () => {
  const safe = respite("run", scenario(`{ hazard = "1" }`), "--trials", "50");
  assert.match(await (await openSound(safe.report, ["losses"], PHONE)).innerText("main"), /^This scenario is too easy.*Nobody ended up dead/s);
  const doomed = respite("run", scenario(`{ hazard = "500" }`), "--trials", "50");
  assert.match(await (await openSound(doomed.report, ["causes"], PHONE)).innerText("main"), /^This scenario is too hard.*Every character died/s);
});

test("among many rule sets, one can be picked out and keeps its colour", async () => {
  const rules = "standard,revised,standard-2024,slow-natural-healing,gritty-realism";
  const page = await openSound(respite("run", ogres(), "--rules", rules, "--trials", "100").report, ["ranking-lost"]);
  /** @param {string} id */
  const colourIn = (id) => page.locator(`#${id} .role-mark path[aria-label*="gritty-realism"]`).first().getAttribute("fill");
  const colour = await colourIn("ranking-lost");
  await page.locator("#key").getByText("gritty-realism").click();
  await drawn(page);
  assert.deepEqual([...new Set((await marksOf(page, "survival")).map((mark) => mark.series))], ["standard", "gritty-realism"]);
  assert.equal(await colourIn("survival"), colour);
});

test("a rule set may have a name that JavaScript keeps for itself", async () => {
  const file = join(scratch, "constructor.toml");
  writeFileSync(file, `name = "constructor"\nextends = "revised"\n`);
  const page = await openSound(respite("run", ogres(), "--rules", `standard,${file}`, "--trials", "50").report, ["survival"]);
  assert.ok((await page.textContent("#survival .role-legend"))?.includes("constructor"));
});

test("a sweep's heat map and curves hold its CSV's figures", async () => {
  const { report, table } = respite("sweep", ogres(), "--vary", "days=1..3", "--vary", "quality=poor,wealthy", "--trials", "100");
  const page = await openSound(report, ["sweep-death_rate", "sweep-difference-lost"], PHONE);
  const cells = table("sweep_differences").filter((row) => row.metric === "lost");
  assertPlotted(await marksOf(page, "sweep-difference-lost"), cells, (mark, row) => mark.x === row.days && mark.series === row.quality);

  await page.selectOption("#sweep-death_rate select", "wealthy");
  await drawn(page);
  const levels = table("sweep").filter((row) => row.metric === "lost" && row.quality === "wealthy");
  assertPlotted(await marksOf(page, "sweep-lost"), levels, (mark, row) => mark.x === row.days && mark.series === row.rules);
});

test("a balance report has every study, wide and on a phone", async () => {
  const { report, table } = respite("balance", ogres(), "--trials", "100");
  for (const options of [{}, PHONE]) {
    const page = await openSound(report, ["sweep-death_rate", "sweep-difference-death_rate", "survival", "causes"], options);
    for (const id of ["clauses", "sensitivity", "replay", "method"]) assert.ok(await page.isVisible(`#section-${id}`), `no ${id}`);
    const cells = table("sweep_differences").filter((row) => row.metric === "lost");
    assert.equal((await marksOf(page, "sweep-difference-lost")).length, cells.length);
  }
});

test("the first screen has the game, the rule, each tier's verdict with its chart, and why", async () => {
  const party = ["--party", "fighter, cleric", "--days", "1", "--set", "encounters.scale=2"];
  const { report } = respite("balance", ...party, "--set", `name=${NAME} & "week"`, "--trials", "150");
  const page = await openSound(report, ["verdict"], { viewport: { width: 1280, height: 900 } });
  /** @type {[string, RegExp][]} */
  const parts = [
    ["#played", /Fighter and Cleric.*Level 5.*Days 1.*Fights 5 in all.*25% Poor and 75% Modest/s],
    ["#headline", /^At level 5, revised is /],
    [".rule", /damage past 0/],
    ["#findings li", /change/],
    ["#verdicts", /Levels 1–4.*Levels 5–10.*Levels 11–16.*Levels 17–20/s],
    ["#verdict .chart", /Levels 17–20/],
  ];
  for (const [selector, words] of parts) {
    const part = page.locator(selector).first();
    assert.match(await part.innerText(), words);
    const box = await part.boundingBox();
    assert.ok(box && box.y + box.height <= 900, `${selector} is below the first screen`);
  }
  assert.ok((await page.locator("#headline, #findings li").count()) <= 5);
  assert.doesNotMatch(await page.locator("#headline, #opening").allInnerTexts().then(String), /[a-z][._][a-z]|\d:\d|exposure|-rest/);
});
