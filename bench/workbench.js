// node bench/workbench.js: times build-web/respite.html in Chromium beside the native program. See README.md.
import { statSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { launch } from "../reports/tools/browser.js";
import { Designer } from "../tests/workbench/designer.js";
import { FROM_DISK, PAGE, native, newFolder } from "../tests/workbench/support.js";

const REPEATS = 5;
const TRIALS = 4000;
const browser = await launch();

/** @param {number[]} figures */
const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];

/** @param {(repeat: number) => Promise<number>} measure */
async function medianOf(measure) {
  const figures = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) figures.push(await measure(repeat));
  return median(figures);
}

/** In the page: marks each Enter, the first fresh figures after it, and the end of the run. */
function watch() {
  let last = "";
  addEventListener("keydown", ({ key }) => key === "Enter" && (performance.clearMarks(), performance.mark("enter")), true);
  new MutationObserver(() => {
    const fresh = document.querySelector("#figures:not(.stale)");
    const now = !fresh ? "stale" : document.querySelector("#headway[data-is=done]") ? "done" : "fresh";
    if (now !== last) performance.mark((last = now));
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

/** @param {number} cores */
async function open(cores) {
  const context = await browser.newContext();
  await context.addInitScript(watch);
  await context.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
  return Designer.opens(context, FROM_DISK);
}

/**
 * Milliseconds to a mark, from the last Enter or else from the start of loading.
 * @param {Designer} me
 * @param {string} mark
 */
async function timeTo(me, mark) {
  await me.page.waitForFunction((name) => performance.getEntriesByName(name).length > 0, mark, { polling: 100 });
  const [from, to] = await me.page.evaluate((name) => ["enter", name].map((each) => performance.getEntriesByName(each)[0]?.startTime ?? 0), mark);
  return to - from;
}

const cores = availableParallelism();
const opening = await medianOf(async () => {
  const me = await open(cores);
  return timeTo(me, "fresh").finally(() => me.page.context().close());
});

const all = await open(cores);
await all.unfold("rule.dying");
// Each change comes in the middle of the last one's run, whose workers must then be replaced.
const changing = await medianOf(async (repeat) => {
  await all.sees(/[1-9],\d\d\d expeditions/);
  await all.type("rule.dying.scar_per_failure", String(repeat + 1));
  return timeTo(all, "fresh");
});
await all.type("rule.dying.scar_per_failure", "10");
await all.plays(TRIALS);

const one = await open(1);
await one.plays(TRIALS);
const folder = newFolder();
for (const name of ["scenario.toml", "rule.toml"]) writeFileSync(join(folder, name), await one.saves(name));

/**
 * @param {Designer} me
 * @param {number} seed
 */
const run = (me, seed) => me.type("seed", String(seed)).then(() => timeTo(me, "done"));
/** @type {number[]} */
const speedUps = [];
const share = await medianOf(async (repeat) => {
  const start = performance.now();
  native(["run", "scenario.toml", "--threads", "1", "--trials", String(TRIALS), "--seed", String(repeat + 2)], folder);
  const [ofNative, ofOne, ofAll] = [performance.now() - start, await run(one, repeat + 2), await run(all, repeat + 2)];
  speedUps.push(ofOne / ofAll);
  return ofNative / ofOne;
});
await browser.close();

const megabytes = statSync(PAGE).size / 1e6;
/** @type {[string, string, string, boolean?][]} */
const rows = [
  ["Size of the page", "6 MB or less", `${megabytes.toFixed(2)} MB`, megabytes <= 6],
  ["Opening, to the first figures", "under 2 s", `${(opening / 1000).toFixed(2)} s`, opening < 2000],
  ["A change to the rule, to its first figures", "under 0.5 s", `${(changing / 1000).toFixed(2)} s`, changing < 500],
  ["One worker against one native thread", "0.5 or more", share.toFixed(2), share >= 0.5],
  [`${cores} workers against one`, "", `${median(speedUps).toFixed(2)} times`],
];
console.log("| Measure | Target | Figure | |\n| --- | --- | --- | --- |");
for (const [measure, target, figure, met] of rows) console.log(`| ${measure} | ${target} | ${figure} | ${met === undefined ? "" : met ? "met" : "**missed**"} |`);
process.exitCode = rows.some(([, , , met]) => met === false) ? 1 : 0;
