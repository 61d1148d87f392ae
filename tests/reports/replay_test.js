// Opens a replay in Chromium: RESPITE=build/respite node tests/reports/replay_test.js
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, openReport } from "../../reports/tools/browser.js";

const scratch = mkdtempSync(join(tmpdir(), "respite-"));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

// Each fight costs the hero 60, so the sixth, which is the third day's second, drops them with 10 left over.
const NAME = `<b>${"Hero".repeat(20)}`;
writeFileSync(
  join(scratch, "scenario.toml"),
  `policy = "relentless"
tactics = { retreat = "never", morale = false }
party = [{ name = "${NAME}", level = 4, hit_die = "d8", hp = 350, ac = 10, actions = [{ name = "Dart", damage = "50" }] }]
monsters = [{ name = "Brute", hp = 80, ac = 10, initiative = 30, actions = [{ name = "Roar", damage = "30" }] }]
stage = [{ days = 3, night = "none", steps = [{ fight = "brute" }, { fight = "brute" }] }]`,
);
const folder = join(scratch, "results");
execFileSync(process.env.RESPITE ?? "build/respite", ["replay", join(scratch, "scenario.toml"), "--out", folder], { stdio: "pipe" });

/** @param {number} width */
async function open(width) {
  const { page, complaints } = await openReport(browser, join(folder, "report.html"), { viewport: { width, height: 700 } });
  assert.deepEqual(complaints, []);
  return { page, story: page.locator(".stories article").last() };
}

test("a day and then a fight unfold by keyboard", async () => {
  const { page, story } = await open(1200);
  const blow = story.getByText("to 200 of 350");
  await story.getByText("Day 2", { exact: true }).locator("..").focus();
  assert.ok(!(await story.getByText("Fight 3", { exact: true }).isVisible()));
  await page.keyboard.press("Enter");
  assert.ok(!(await blow.isVisible()));
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  assert.ok(await blow.isVisible());
});

test("a link leads through the folds to its marked line", async () => {
  const { page, story } = await open(360);
  assert.match(await story.locator(".day > summary").last().innerText(), /first scar/);
  await story.getByRole("link", { name: "First scar, on day 3, in fight 6" }).press("Enter");
  const line = page.locator(":focus");
  assert.equal(await line.locator("mark").innerText(), `${NAME} loses 10 from the hit point maximum, leaving 340.`);
  const box = await line.boundingBox();
  assert.ok(box && box.y >= 0 && box.y + box.height <= 700, "out of sight");
});

test("unfolded, it fits a narrow phone", async () => {
  const { page, story } = await open(360);
  await story.getByRole("button", { name: "Unfold all" }).click();
  assert.equal(await story.locator("details:not([open])").count(), 0);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "wider than the screen");
  await story.getByRole("button", { name: "Fold all", exact: true }).click();
  assert.equal(await story.locator("details[open]").count(), 0);
});

test("in print, a folded day keeps its summary", async () => {
  const { page, story } = await open(800);
  await page.emulateMedia({ media: "print" });
  assert.ok(await story.getByText("Day 2", { exact: true }).isVisible());
});
