// The six things that a designer does, from disk and from a static host. Each test goes on from the last.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { launch } from "../../reports/tools/browser.js";
import { Designer } from "./designer.js";
import { FROM_DISK, STAT_BLOCK, assertSameBytes, nativeSignature, serve, unzipped } from "./support.js";

const browser = await launch();
after(() => browser.close());

for (const address of [FROM_DISK, await serve()]) {
  describe(`in Chromium, over ${new URL(address).protocol}`, () => {
    /** @type {import("playwright-core").BrowserContext} */
    let context;
    /** @type {Designer} */
    let me;
    const difference = (kind = "now") => me.page.locator(`#measure-lost td.${kind}`).innerText();
    before(async () => {
      context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], offline: address === FROM_DISK });
      me = await Designer.opens(context, address);
    });
    after(() => me.leaves().finally(() => context.close()));

    it("shows the variant against the standard rules, with intervals that narrow", async () => {
      const width = async () => {
        const [, low, high] = /\((\S+) to (\S+)\)/.exec(await difference()) ?? [];
        return Number(high) - Number(low);
      };
      const first = await width();
      await me.sees(/[1-9],\d\d\d expeditions/);
      assert.ok((await width()) < first);
      assert.match(await me.page.locator("#headline").innerText(), /variant .* standard/);
      await me.page.locator(".chart svg").first().waitFor();
      await me.plays(300);
    });

    it("has the native signature", async () => {
      await me.press("Respite");
      await me.press("Check this browser's dice");
      await me.sees(/the same as/);
      assert.equal((await me.control("signature").innerText()).split(":")[0], nativeSignature());
      await me.press("Close");
    });

    it("changes the rule in the form, and shows the result beside the one before", async () => {
      const old = await difference();
      await me.unfold("rule.dying");
      await me.type("rule.dying.scar_from_leftover", "10%");
      assert.equal(await difference("then"), old);
      await me.settled();
      assert.notEqual(await difference(), old);
      await me.sees("loses 10% of the damage past 0");

      await me.unfold("rule.rests.long");
      await me.type("rule.rests.long.recover_dice.poor", "hit_dice / 3");
      await me.page.getByLabel("Name a new trigger").fill("shaken");
      await me.page.keyboard.press("Enter");
      await me.type("rule.triggers.shaken.on", "drop");
      await me.control("rule.triggers.shaken:add").selectOption("exhaustion");
      await me.type("rule.triggers.shaken.exhaustion", "1");
      const text = await me.textWith("exhaustion = 1");
      assert.match(text, /^# Whatever.*\[rests.long\]\nrecover_dice = { poor = "hit_dice \/ 3" }.*\[triggers.shaken\]\non = "drop"\nexhaustion = 1/s);
    });

    it("completes the text, marks an error at its line, and keeps form and comments in step", async () => {
      await me.press("Text");
      await me.page.locator(".cm-line", { hasText: "scar_from_leftover" }).click();
      await me.page.keyboard.press("End");
      await me.page.keyboard.type("\nscar_per_fai");
      await me.page.getByRole("option", { name: "scar_per_failure" }).click();
      await me.page.keyboard.type('"levle"  # Lighter than the book');
      await me.sees(/rule.toml, line 7: .*did you mean "level"/);
      assert.match(await me.page.locator(".cm-lintRange-error").first().locator("..").innerText(), /scar_per_failure/);
      await me.settled("refused");

      await me.press("Form");
      await me.unfold("rule.dying");
      await me.finds("rule.dying.scar_per_failure", "levle");
      assert.equal(await me.control("rule.dying.scar_per_failure").getAttribute("aria-invalid"), "true");
      await me.type("rule.dying.scar_per_failure", "4");
      await me.textWith("scar_per_failure = 4  # Lighter than the book");
      await me.settled();
    });

    it("sets up the party, edition, days, fights and nights", async () => {
      await me.press("Adventure");
      await me.type("scenario.party", "barbarian, bard, druid");
      await me.type("scenario.stage.0.days", "2");
      await me.control("scenario.edition").selectOption("2024");
      await me.press(/Use standard-2024 and revised-2024/);
      await me.unfold("scenario.stage.0.steps.0");
      await me.type("scenario.stage.0.steps.0.fight", "deadly");
      await me.control("scenario.stage.0.steps:add").selectOption("hazard");
      await me.textWith('{ hazard = "2d6" }');
      await me.page.getByLabel("Share of squalid nights").fill("20");
      await me.textWith("squalid = 20");
      await me.page.locator(".bars", { hasText: /Squalid20%Poor20%Modest60%/ }).waitFor();
      await me.sees("Party: Barbarian, Bard and Druid");
      const text = await me.textWith('{ fight = "deadly" }');
      assert.match(text, /rules = \["standard-2024", "rule.toml"\].*days = 2\n.*# nights in the wilderness/s);
    });

    it("reads a pasted stat block and a dropped file, and says what it did not understand", async () => {
      await me.press(/Paste a stat block/);
      await me.page.getByLabel("Stat block").fill(STAT_BLOCK);
      await me.press("Read it");
      assert.match(await me.control("not-understood").innerText(), /Eerie Burble/);
      assert.match(await me.page.locator("dialog pre").innerText(), /59.*Bite.*2d8/s);
      await me.press("Add, and fight it each day");
      await me.sees("Fight: 1 Bog Lurker");

      await me.page.evaluate(() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["name,class,level\nWren,rogue,5\n"], "party.csv"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      });
      await me.press("Add to the adventure");
      await me.sees(/Party: .*Wren/);
    });

    it("saves the report, the tables and the files, which the command line plays to the same bytes", async () => {
      const zip = await me.saves();
      assertSameBytes(zip, "run", "--trials", "300");
      const files = unzipped(zip);
      assert.equal(String(await me.saves("The report")), files["results/report.html"]);
      assert.equal(String(await me.saves("summary.csv")), files["results/summary.csv"]);
      assert.equal(String(await me.saves("rule.toml")), files["rule.toml"]);

      await me.open({ "respite.zip": zip });
      await me.report().locator(".chart svg").first().waitFor();
      assert.equal(await me.report().locator("#headline strong").innerText(), await me.page.locator("#headline").innerText());
      await me.report().getByRole("link", { name: "Day by day" }).click();
      await me.report().locator("#section-days:target").waitFor();
      const [chart] = await Promise.all([me.page.waitForEvent("download"), me.report().locator("#survival").getByText("Save PNG").click()]);
      assert.equal(chart.suggestedFilename(), "survival.png");
      await me.press("Close");
    });

    it("runs each study to the command line's bytes, and applies the rule that the search found", async () => {
      const goals = ["--goal", "lost within 2% of standard-2024", "--goal", "least change"];
      const settings = ["--vary", "variant.dying.scar_per_failure=0..10", "--vary", "variant.dying.scar_from_leftover=0.0..1.0"];
      for (const [title, command, ...options] of [["By level", "sweep", "--vary", "level=1..20"], ["Why", "explain"], ["Sensitivity", "sensitivity"], ["Classes", "classes"]]) {
        await me.study(title, 30);
        assertSameBytes(await me.download("Save its tables and files"), command, "--trials", "30", ...options);
      }
      await me.study("Search", 60);
      assertSameBytes(await me.download("Save its tables and files"), "tune", "--trials", "60", ...settings, ...goals);

      await me.page.getByLabel("Dying › Scar per failure", { exact: true }).fill("20..30");
      await me.page.getByLabel("Goals").fill("most lost");
      await me.press("Run again");
      const tuned = unzipped(await me.download("Save its tables and files"))["results/tuned.toml"];
      const [found] = /scar_per_failure = [23]\d/.exec(tuned) ?? assert.fail(tuned);
      await me.press("Apply the rule found");
      await me.press("The rule");
      await me.textWith(`${found}  # Lighter than the book`);
    });

    it("tells a replay", async () => {
      await me.settled();
      await me.press("the worst");
      await me.report().getByText("Unfold all").first().click();
      assert.match(await me.report().locator(".told").first().innerText(), /Wren/);
      const trial = await me.page.getByLabel("Expedition", { exact: true }).inputValue();
      assertSameBytes(await me.download("Save its tables and files"), "replay", "--trial", trial);
    });

    it("shows a long study's progress, and keeps what it had when stopped", async () => {
      await me.study("Sensitivity", 3000);
      // Its first twentieth is the plain run.
      await me.page.waitForFunction(() => (document.querySelector("progress")?.value ?? 0) > 0.055);
      await me.press("Stop");
      await me.report().getByText("Interrupted").first().waitFor();
      await me.press("Verdict");
    });

    it("undoes and redoes", async () => {
      await me.press("Undo");
      await me.textWith("scar_per_failure = 4 ");
      await me.page.keyboard.press("Control+Shift+Z");
      assert.match(await me.textWith("scar_per_failure"), /scar_per_failure = [23]\d/);
      await me.page.keyboard.press("Control+Z");
      await me.textWith("scar_per_failure = 4 ");
    });

    it("copies a link that holds the whole set-up", async () => {
      const mine = unzipped(await me.saves());
      await me.press("Copy link");
      const stranger = await browser.newContext();
      const other = await Designer.opens(stranger, await me.page.evaluate(() => navigator.clipboard.readText()));
      assert.deepEqual(unzipped(await other.saves()), mine);
      await other.leaves();
      await stranger.close();
    });

    it("has the work when the tab is opened again, and puts a link or an example beside it", async () => {
      const link = await me.page.evaluate(() => navigator.clipboard.readText());
      await me.unfold("rule.dying");
      await me.type("rule.dying.dc", "13");
      await me.textWith("dc = 13");
      await me.leaves();
      me = await Designer.opens(context, address);
      await me.textWith("dc = 13");

      await me.page.goto(link);
      await me.sees("The one that you had is kept");
      assert.doesNotMatch(await me.textWith("Lighter than the book"), /dc = 13/);
      await me.page.getByLabel("Start from").selectOption("wounds");
      await me.sees("Counter: wounds");
      await me.press("Set-ups");
      assert.equal(await me.page.locator("ul.setups li").count(), 3);
      await me.page.locator("ul.setups li > :first-child").last().click();
      await me.textWith("dc = 13");
    });
  });
}
