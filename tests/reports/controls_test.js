// The page by mouse, finger, keyboard and printer: RESPITE=build/respite node tests/reports/controls_test.js
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { drawn, saveChart } from "../../reports/tools/browser.js";
import { marksOf, NAME, ogres, openSound, PHONE, respite, scratch } from "./pages.js";

/** @typedef {import("playwright-core").Page} Page */

const LONG = "our-own-house-rules-for-the-long-road-north-with-gentler-scars-second-draft";
writeFileSync(join(scratch, `${LONG}.toml`), `extends = "revised"\ndying.scar_per_failure = 5\n`);
const RULES = `standard,revised,standard-2024,slow-natural-healing,gritty-realism,${join(scratch, `${LONG}.toml`)}`;
const pair = respite("run", ogres(), "--trials", "100");
const many = respite("run", ogres(), "--rules", RULES, "--trials", "60");
const swept = respite("sweep", ogres(), "--rules", RULES, "--vary", "days=1..20", "--vary", "quality=poor,squalid", "--trials", "4");

/**
 * @param {Page} page
 * @param {string} rules
 */
async function pick(page, rules) {
  await page.locator("#key").getByText(rules, { exact: true }).click();
  await drawn(page);
}

/**
 * The tables that need scrolling sideways.
 * @param {Page} page
 */
const cutOff = (page) =>
  page.$$eval(".scroll", (boxes) =>
    boxes.filter((box) => box.checkVisibility() && box.scrollWidth > box.clientWidth + 1).map((box) => box.closest("[id]")?.id),
  );

test("rankings follow the picker", async () => {
  const page = await openSound(many.report, ["verdict", "ranking-death_rate", "ranking-lost"]);
  await pick(page, "gritty-realism");
  for (const id of ["verdict", "ranking-death_rate", "ranking-lost"])
    assert.deepEqual((await marksOf(page, id)).map((mark) => mark.x).sort(), ["gritty-realism", "standard"]);
});

test("heat maps follow the picker", async () => {
  const page = await openSound(swept.report, ["sweep-difference-lost"]);
  await pick(page, "gritty-realism");
  assert.deepEqual(await page.locator("#sweep-difference-lost option").allTextContents(), ["gritty-realism"]);
  const cells = swept.table("sweep_differences").filter((row) => row.metric === "lost" && row.rules === "gritty-realism");
  const marks = await marksOf(page, "sweep-difference-lost");
  assert.deepEqual(marks.map((mark) => mark.value), cells.map((row) => 100 * Number(row.estimate)));
});

test("after Back, a dropdown names the data under it", async () => {
  const page = await openSound(swept.report, ["sweep-lost"]);
  await page.selectOption("#sweep-lost select", "squalid");
  await drawn(page);
  await page.goto(pathToFileURL(pair.report).href);
  await page.goBack();
  await drawn(page);
  const quality = await page.inputValue("#sweep-lost select");
  const rows = swept.table("sweep").filter((row) => row.metric === "lost" && row.quality === quality);
  const marks = await marksOf(page, "sweep-lost");
  assert.deepEqual(marks.map((mark) => mark.value), rows.map((row) => 100 * Number(row.estimate)));
});

test("a table of numbers follows the dropdown, and keeps its header in view", async () => {
  const page = await openSound(swept.report, ["sweep-lost"]);
  await page.selectOption("#sweep-lost select", "squalid");
  await drawn(page);
  await page.click("#sweep-lost summary");
  assert.deepEqual(await page.locator("#sweep-lost tbody th:visible").allTextContents(), Array(20).fill("squalid"));
  const box = page.locator("#sweep-lost .scroll");
  assert.ok((await box.evaluate((scroller) => ((scroller.scrollTop = 1e4), scroller.scrollTop))) > 100);
  const [outer, header] = [await box.boundingBox(), await box.locator("thead th").first().boundingBox()];
  assert.ok(outer && header && Math.abs(header.y - outer.y) < 2, "the header has scrolled away");

  // With three keys, the rule set is not the first column.
  const keys = ["days=1,2", "quality=poor,squalid", "party.1.hp=20,30"].flatMap((key) => ["--vary", key]);
  const three = respite("sweep", ogres(), "--rules", "standard,revised,wounds", ...keys, "--trials", "4");
  const other = await openSound(three.report, ["sweep-difference-lost"]);
  await other.click("#sweep-difference-lost summary");
  assert.doesNotMatch(await other.innerText("#sweep-difference-lost tbody"), /wounds/);
  assert.match(await other.innerText("#sweep-difference-lost tbody"), /revised/);
});

test("the chart of what moves the answer has every change that does, and counts them", async () => {
  const { folder, report, table } = respite("sensitivity", ogres(), "--trials", "20");
  const file = join(folder, "sensitivity.csv");
  writeFileSync(file, readFileSync(file, "utf8").replaceAll(",,true,", ",1,false,"));
  execFileSync(process.env.RESPITE ?? "build/respite", ["report", folder], { stdio: "pipe" });
  const page = await openSound(report, ["sensitivity-lost"]);
  const moving = table("sensitivity").filter((row) => row.metric === "lost").length;
  assert.ok(moving > 21);
  assert.equal((await marksOf(page, "sensitivity-lost")).length, moving);
  assert.match(await page.innerText("#sensitivity-lost figcaption"), new RegExp(`all ${moving} that`));
});

test("what has the focus is never under the picker", async () => {
  const page = await openSound(many.report, []);
  await page.locator("#survival button").first().focus();
  // The browser takes this to be in view already.
  await page.$eval("#survival summary", (summary) => scrollBy(0, summary.getBoundingClientRect().top - 5));
  await page.keyboard.press("Shift+Tab");
  const [focused, key] = [await page.locator("#survival summary:focus").boundingBox(), await page.locator("#key").boundingBox()];
  assert.ok(focused && key && focused.y >= key.y + key.height, "it is under the picker");
});

test("a tap on a mark shows its figure, and a tap elsewhere puts it away", async () => {
  const page = await openSound(pair.report, ["losses"], { ...PHONE, hasTouch: true, isMobile: true });
  const mark = page.locator("#losses .role-mark path[aria-label]").first();
  await mark.scrollIntoViewIfNeeded();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await mark.tap({ position: { x: 3, y: 2 } });
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.ok(await page.isVisible("#tooltip"));
  assert.equal(await page.textContent("#tooltip"), (await marksOf(page, "losses"))[0].tip);
  await page.tap("#losses h3");
  assert.ok(await page.isHidden("#tooltip"));
});

test("no table needs scrolling sideways on a phone", async () => {
  for (const { report } of [pair, many]) {
    const page = await openSound(report, [], PHONE);
    assert.ok(await page.isVisible("#key-figures table"));
    assert.deepEqual(await cutOff(page), []);
  }
});

test("on paper, every column is there and charts keep their size", async () => {
  for (const options of [{ viewport: { width: 1400, height: 900 } }, PHONE]) {
    const page = await openSound(many.report, [], options);
    await page.click("#all-figures summary");
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await page.emulateMedia({ media: "print" });
    assert.ok(await page.evaluate(() => document.body.scrollWidth <= (180 / 25.4) * 96), "wider than A4");
    assert.deepEqual(await cutOff(page), []);
    const scales = await page.$$eval(".chart svg", (charts) =>
      charts.map((chart) => chart.getBoundingClientRect().width / Number(chart.getAttribute("width"))),
    );
    assert.ok(scales.length > 10 && Math.min(...scales) > 0.9, `charts are scaled by ${Math.min(...scales)}`);
  }
});

test("a saved chart has the scenario, the rule sets, its caption and whole names", async () => {
  const page = await openSound(many.report, []);
  const file = join(scratch, "saved.svg");
  /** @param {string} text */
  const letters = (text) => text.replace(/\s/g, "");
  for (const id of ["ranking-lost", "survival"]) {
    await saveChart(page, id, file);
    const [title, whole] = await page.evaluate((svg) => {
      const saved = new DOMParser().parseFromString(svg, "image/svg+xml");
      return [saved.querySelector(".role-title")?.textContent ?? "", saved.documentElement.textContent ?? ""];
    }, readFileSync(file, "utf8"));
    for (const words of [NAME, "standard (the baseline)", LONG, await page.innerText(`#${id} figcaption p`)])
      assert.ok(letters(title).includes(letters(words)), `${id} lacks ${words}`);
    assert.ok(letters(whole.replace(title, "")).includes(LONG), `${id} cuts a name short`);
  }
});
