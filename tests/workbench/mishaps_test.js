// Bad input, failing workers and small screens.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { after, before, describe, it } from "node:test";
import { deflateSync, strToU8, zipSync } from "fflate";
import { launch } from "../../reports/tools/browser.js";
import { Designer } from "./designer.js";
import { FROM_DISK, assertSameBytes, serve } from "./support.js";

const browser = await launch();
after(() => browser.close());

const SCENARIO = 'rules = ["standard", "rule.toml"]\nlevel = 3\nparty = "fighter, cleric"\n[[stage]]\nsteps = [{ fight = "hard" }]\n';
const RULE = 'extends = "revised"\n';

/** @param {string} text */
const linkWith = (text) => `${FROM_DISK}#setup=${Buffer.from(deflateSync(strToU8(text))).toString("base64url")}`;
const linkTo = (scenario = SCENARIO, rule = RULE) => linkWith(JSON.stringify({ files: { "scenario.toml": scenario, "rule.toml": rule }, seed: "1", trials: "200" }));

/**
 * @param {string} title
 * @param {(me: Designer) => Promise<void>} body
 * @param {{ link?: string, first?: () => void } & import("playwright-core").BrowserContextOptions} options
 */
function visit(title, body, { link = linkTo(), first, ...options } = {}) {
  it(title, async (test) => {
    const context = await browser.newContext(options);
    test.after(() => context.close());
    if (first) await context.addInitScript(first);
    const me = await Designer.opens(context, link);
    await body(me);
    await me.leaves();
  });
}

describe("what cannot be used", () => {
  /** @type {Designer} */
  let me;
  /** @param {RegExp} message */
  async function refused(message) {
    await me.page.locator("#notice.error", { hasText: message }).waitFor({ state: "attached" });
    await me.press("Dismiss");
    assert.equal(await me.textWith("revised"), RULE);
  }
  before(async () => void (me = await Designer.opens(await browser.newContext(), linkTo())));
  after(() => me.leaves());

  it("refuses a link that is cut short, holds something else, or swells past the limit", async () => {
    await me.page.goto(linkTo().slice(0, -20));
    await refused(/cut short/);
    await me.page.goto(linkWith('{"files": {"scenario.toml": 3}}'));
    await refused(/does not hold a set-up/);
    await me.page.goto(linkWith(" ".repeat(20_000_000)));
    await refused(/more than a set-up may/);
  });

  it("refuses files that are too large, unreadable, or not all there", async () => {
    await me.open({ "huge.zip": Buffer.from(zipSync({ "a.txt": new Uint8Array(40 << 20) }, { level: 1 })) });
    await refused(/32 MiB/);
    await me.open({ "long.toml": `${RULE}#${"-".repeat(1_000_000)}` });
    await refused(/1,000,000 letters/);
    await me.open({ "wide.txt": Buffer.from("\uFEFFOgre", "utf16le") });
    await refused(/wide.txt.*UTF-8/);
    await me.open({ "broken.toml": "extends = revised" });
    await refused(/broken.toml, line 1: not valid TOML/);
    await me.open({ "week.toml": SCENARIO.replace("rule.toml", "house.toml") });
    await refused(/open the two together/);
  });

  it("opens every file that the importer's own tests read", async () => {
    const folder = "tests/sim/import/files";
    for (const name of readdirSync(folder)) {
      await me.open({ [name]: readFileSync(`${folder}/${name}`) });
      await me.page.locator("dialog.creatures summary").first().waitFor();
      await me.press("Close");
    }
  });

  it("opens the stored results of every release", async () => {
    for (const release of readdirSync("tests/released").filter((name) => /^\d/.test(name))) {
      const folder = `tests/released/${release}/results`;
      await me.page.setInputFiles("#chooser", readdirSync(folder).map((name) => `${folder}/${name}`));
      await me.report().locator("#headline").waitFor();
      await me.press("Close");
    }
  });

  it("opens a scenario with the rule that it names", async () => {
    await me.open({ "week.toml": SCENARIO.replace("rule.toml", "house.toml"), "house.toml": 'extends = "wounds" # Mine\r\n' });
    await me.textWith("# Mine");
    await me.page.locator(".measures thead", { hasText: "house" }).waitFor();
  });
});

const MARKUP = "<img src=x onerror=alert(1)></script>";
visit("keeps the text of a link as text", async (me) => {
  await me.sees(`${MARKUP} · Party`);
  await me.sees(`Trigger: ${MARKUP}`);
  await me.sees("Trigger: __proto__");
  await me.settled();
  await me.press("Report");
  assert.equal(await me.report().locator("h1").innerText(), MARKUP);
  for (const frame of me.page.frames()) assert.equal(await frame.locator("img").count(), 0);
}, { link: linkTo(`name = "${MARKUP}"\n${SCENARIO}`, `name = "${MARKUP}"\n${RULE}[triggers]\n"${MARKUP}" = { on = "drop", scar = 1 }\n__proto__ = { on = "drop", scar = 1 }\n`) });

visit("opens a folder of results that is dropped on it", async (me) => {
  const session = await me.page.context().newCDPSession(me.page);
  const data = { items: [], files: [resolve("tests/released/0.1.0/results")], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) await session.send("Input.dispatchDragEvent", { type, x: 600, y: 20, data });
  await me.report().locator("#headline").waitFor();
}, { link: linkTo().replace(FROM_DISK, await serve()) });

visit("may not use the network, even to reach its own host", async (me) => {
  assert.equal(await me.page.evaluate(() => fetch(location.href).then(() => "fetched", () => "refused")), "refused");
  assert.match(me.complaints.splice(0).join(), /Content Security Policy/);
}, { link: linkTo().replace(FROM_DISK, await serve()) });

visit("says so when a worker runs out of memory, and loses nothing", async (me) => {
  await me.settled();
  await me.press("Adventure");
  await me.control("scenario.stage.0.days").waitFor();
  const starve = () => void (WebAssembly.Memory.prototype.grow = () => { throw new RangeError("no more memory"); });
  await Promise.all(me.page.workers().map((worker) => worker.evaluate(starve)));
  await me.type("scenario.stage.0.days", "3000");
  await me.settled("failed");
  await me.sees(/ran out of memory/);
  await me.textWith("days = 3000");
  await me.type("scenario.stage.0.days", "2");
  await me.textWith("days = 2");
  await me.settled();
});

visit("gives the same bytes on five cores", async (me) => {
  assertSameBytes(await me.saves(), "run", "--trials", "200");
  await me.study("Why", 700);
  assertSameBytes(await me.download("Save its tables and files"), "explain", "--trials", "700");
  assert.ok(me.page.workers().length >= 5);
}, { first: () => void Object.defineProperty(navigator, "hardwareConcurrency", { value: 5 }) });

visit("warns when the browser will not keep the work", async (me) => {
  await me.sees("This browser will not keep your work");
  await me.plays(100);
}, { first: () => void (Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }) });

visit("follows a change made in another tab, as a step that can be undone", async (me) => {
  const other = await Designer.opens(me.page.context(), me.page.url());
  await other.plays(150);
  await other.leaves();
  await me.finds("trials", "150");
  await me.press("Undo");
  await me.finds("trials", "200");
}, { link: linkTo().replace(FROM_DISK, await serve()) });

visit("can be worked by keyboard alone", async (me) => {
  const { keyboard } = me.page;
  /** @param {string} selector */
  async function tabTo(selector) {
    for (let presses = 0; !(await me.page.evaluate((own) => document.activeElement?.matches(own), selector)); presses++) {
      assert.ok(presses < 50, `Tab does not reach ${selector}`);
      await keyboard.press("Tab");
    }
  }
  await me.control("rule.dying:card").waitFor();
  await tabTo('[id="rule.dying:card"] > summary');
  await keyboard.press("Enter");
  await tabTo('[id="rule.dying.dc"]');
  await keyboard.press("ArrowUp");
  await me.sees("A death save has a DC of 11");
  await tabTo('[id="rule.dying:add"]');
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await keyboard.press(key);
  await me.page.locator('[id="rule.dying.exhaustion_per_drop"]:focus').waitFor();
  await keyboard.type("1\n");
  assert.doesNotMatch(await me.textWith("exhaustion_per_drop = 1"), /scar_per_drop/);
});

visit("fits a phone", async (me) => {
  await me.settled();
  const overflowing = () => [...document.querySelectorAll("html, .toolbar, .sources, .scrolling")].filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className);
  for (const [tab, part] of [["Verdict", ".chart svg"], ["Adventure", ".bars"], ["Studies", ".settings"], ["The rule", ".card"]]) {
    await me.button(tab).tap();
    await me.page.locator(part).first().waitFor();
    assert.deepEqual(await me.page.evaluate(overflowing), [], tab);
  }
  await me.unfold("rule.rests.long");
  assert.deepEqual(await me.page.evaluate(overflowing), []);
  assert.match(await me.page.locator(".glimpse").innerText(), /Characters lost/);
}, { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true });
