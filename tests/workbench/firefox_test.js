// The six things, in short, in the Firefox that is on the path.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, it } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { launch } from "puppeteer-core";
import { FROM_DISK, STAT_BLOCK, assertSameBytes, nativeSignature, newFolder, serve } from "./support.js";

const downloads = newFolder();
const browser = await launch({
  browser: "firefox",
  executablePath: ["firefox-esr", "firefox"].flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name))).find(existsSync),
  extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloads, "browser.download.alwaysOpenPanel": false },
  defaultViewport: { width: 1280, height: 800 },
});
after(() => browser.close());

/** @param {string} address */
async function open(address) {
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  /** @type {unknown[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(address);
  const me = {
    page,
    errors,
    /** @param {string} text */
    press: (text) => page.locator(`::-p-xpath(//button[starts-with(normalize-space(), "${text}") or @aria-label="${text}"])`).click(),
    /** @param {string} text */
    sees: (text) => page.waitForFunction((own) => document.body.innerText.includes(own), {}, text),
    /**
     * @param {string} selector
     * @param {string} text
     */
    async type(selector, text) {
      const input = await page.waitForSelector(selector);
      await input?.evaluate((own) => /** @type {HTMLInputElement} */ (own).select());
      await input?.type(`${text}\n`);
    },
    /** @param {string} button */
    async download(button) {
      for (const name of readdirSync(downloads)) rmSync(join(downloads, name));
      await me.press(button);
      for (let tries = 0; tries < 600; tries++, await pause(100)) {
        const names = readdirSync(downloads);
        const bytes = names.length === 1 && names[0].endsWith(".zip") ? readFileSync(join(downloads, names[0])) : undefined;
        if (bytes?.length) return { bytes, path: join(downloads, names[0]) };
      }
      assert.fail(`${button} saved nothing`);
    },
  };
  await page.waitForSelector("#headline");
  return me;
}

for (const address of [FROM_DISK, await serve()]) {
  it(`works in Firefox, over ${new URL(address).protocol}`, async () => {
    let me = await open(address);
    await me.type("#trials", "300");
    await me.sees("300 expeditions");
    await me.page.waitForSelector(".chart svg");
    await me.press("Respite");
    await me.press("Check this browser");
    await me.sees(`${nativeSignature()}: `);
    await me.press("Close");

    await me.page.locator('[id="rule.dying:card"] > summary').click();
    await me.type('[id="rule.dying.dc"]', "14");
    await me.page.waitForSelector("td.then");
    await me.press("Adventure");
    await me.type('[id="scenario.stage.0.days"]', "2");
    await me.press("Paste a stat block");
    await me.type("dialog textarea", STAT_BLOCK);
    await me.press("Read it");
    await me.sees("Eerie Burble");
    await me.press("Add, and fight it");
    await me.sees("Fight: 1 Bog Lurker");

    await me.page.waitForSelector("#headway[data-is=done]");
    await me.press("Save");
    const saved = await me.download("Everything");
    assertSameBytes(saved.bytes, "run", "--trials", "300");
    await me.press("Close");
    await (await me.page.$("input#chooser"))?.uploadFile(saved.path);
    await me.page.waitForSelector("dialog.stored iframe");
    await me.press("Close");

    await me.press("Studies");
    await me.press("Why");
    await me.type('[placeholder="the usual"]', "40");
    await me.press("Run");
    assertSameBytes((await me.download("Save its tables")).bytes, "explain", "--trials", "40");
    await (await (await me.page.waitForSelector("iframe"))?.contentFrame())?.waitForSelector(".chart svg");

    // Without a clipboard, the page shows the link.
    await me.page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
    await me.press("Copy link");
    const link = await me.page.locator("dialog textarea").map((own) => own.value).wait();
    await me.press("Close");
    await me.press("Undo");
    await me.page.waitForFunction(() => !document.body.innerText.includes("Fight: 1 Bog Lurker"));
    assert.deepEqual(me.errors, []);
    await me.page.close();

    me = await open(link);
    await me.sees("A death save has a DC of 14");
    await me.press("Set-ups");
    await me.page.waitForSelector("ul.setups li + li");
    await me.page.close();
  });
}
