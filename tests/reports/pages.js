// What the browser tests share: a small scenario, the real program, and its pages in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { read } from "vega";
import { launch, openReport } from "../../reports/tools/browser.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {Record<string, string>} CsvRow */

export const NAME = "</script><b>";
export const PHONE = { viewport: { width: 360, height: 700 } };
export const scratch = mkdtempSync(join(tmpdir(), "respite-"));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/**
 * Three days of one step, for a party of two.
 * @param {string} step
 */
export function scenario(step) {
  const file = join(scratch, "scenario.toml");
  const member = `level = 3\nhit_die = "d10"\ncon = 14\nhp = 28\nac = 15\nattacks = [{ to_hit = 5, damage = "1d8+3" }]`;
  writeFileSync(
    file,
    `name = '${NAME} & "week"'\n[[party]]\nname = "${NAME}"\n${member}\n[[party]]\nname = "=Bo"\n${member}\n` +
      `[[stage]]\ndays = 3\nsteps = [${step}, { rest = "1 h" }, ${step}]\n`,
  );
  return file;
}

export const ogres = () => scenario(`{ fight = "1 ogre" }`);

/** @param {string[]} words */
export function respite(...words) {
  const folder = mkdtempSync(join(scratch, "results-"));
  execFileSync(process.env.RESPITE ?? "build/respite", [...words, "--out", folder], { stdio: "pipe" });
  /** @param {string} name */
  const table = (name) => /** @type {CsvRow[]} */ (read(readFileSync(join(folder, `${name}.csv`), "utf8"), { type: "csv" }));
  return { folder, report: join(folder, "report.html"), table };
}

/**
 * Opens a report and checks what must hold of every one.
 * @param {string} report
 * @param {string[]} expected Charts that it must have.
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function openSound(report, expected, options) {
  const { page, complaints } = await openReport(browser, report, options);
  assert.deepEqual(complaints, []);
  const charts = await page.$$eval("figure:has(.chart)", (figures) =>
    figures.map((figure) => ({ id: figure.id, marks: figure.querySelectorAll(".role-mark path[aria-label]").length })),
  );
  for (const id of expected) assert.ok(charts.some((chart) => chart.id === id), `no chart ${id}`);
  for (const { id, marks } of charts) assert.ok(marks > 0, `no marks in ${id}`);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "wider than the screen");
  assert.doesNotMatch(await page.innerText("main"), /\b(nan|undefined|null)\b/i);
  assert.equal(await page.textContent("h1"), `${NAME} & "week"`);
  return page;
}

/**
 * The data behind a chart's marks.
 * @param {Page} page
 * @param {string} id
 * @returns {Promise<Datum[]>}
 */
export const marksOf = (page, id) =>
  page.$$eval(`#${id} .role-mark path[aria-label]`, (marks) =>
    marks.map((mark) => Reflect.get(mark, "__data__").datum).filter((datum) => "value" in datum),
  );
