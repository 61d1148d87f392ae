// The page in Chromium, used as a designer would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export class Designer {
  /** Errors, warnings, and requests for anything but the page. @type {string[]} */
  complaints = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(60_000);
    page.on("console", (message) => this.complaints.push(message.text()));
    page.on("pageerror", (error) => this.complaints.push(String(error.stack)));
    page.on("request", (request) => /^blob:|\/respite\.html$/.test(request.url()) || this.complaints.push(`asked for ${request.url()}`));
  }

  /**
   * @param {import("playwright-core").BrowserContext} context
   * @param {string} address
   */
  static async opens(context, address) {
    const designer = new Designer(await context.newPage());
    await designer.page.goto(address);
    await designer.page.locator("#headline").waitFor({ state: "attached" });
    return designer;
  }

  async leaves() {
    await this.page.close();
    assert.deepEqual(this.complaints, []);
  }

  /** @param {string | RegExp} name */
  button = (name) => this.page.getByRole("button", { name, exact: true });
  /** @param {string | RegExp} name */
  press = (name) => this.button(name).click();
  /** @param {string} id */
  control = (id) => this.page.locator(`[id="${id}"]`);
  /** @param {string | RegExp} text */
  sees = (text) => this.page.getByText(text).first().waitFor();
  report = () => this.page.frameLocator("iframe");

  /**
   * @param {string} id
   * @param {string} text
   */
  async type(id, text) {
    await this.control(id).fill(text);
    await this.control(id).press("Enter");
  }

  /**
   * @param {string} id
   * @param {string} value
   */
  async finds(id, value) {
    await this.page.waitForFunction(([own, wanted]) => /** @type {HTMLInputElement?} */ (document.getElementById(own))?.value === wanted, [id, value]);
  }

  /** @param {string} id */
  async unfold(id) {
    if ((await this.control(`${id}:card`).getAttribute("open")) === null) await this.control(`${id}:card`).locator("> summary").click();
  }

  /** @param {string} [state] */
  settled = (state = "done") => this.page.locator(`#headway[data-is=${state}]`).waitFor({ state: "attached" });

  /** @param {number} count */
  async plays(count) {
    await this.type("trials", String(count));
    await this.sees(`${count.toLocaleString("en")} expeditions`);
    await this.settled();
  }

  /**
   * Waits until the file on the left says this, and gives its text.
   * @param {string} part
   */
  async textWith(part) {
    await this.press("Text");
    await this.page.locator(".cm-content", { hasText: part }).waitFor();
    const text = (await this.page.locator(".cm-line").allTextContents()).join("\n");
    await this.press("Form");
    return text;
  }

  /** @param {string | RegExp} name */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await download.path());
  }

  /** @param {string | RegExp} name */
  async saves(name = /as a zip/) {
    await this.settled();
    await this.press("Save");
    const bytes = await this.download(name);
    await this.press("Close");
    return bytes;
  }

  /** @param {Record<string, string | Buffer>} files */
  open = (files) => this.page.setInputFiles("#chooser", Object.entries(files).map(([name, data]) => ({ name, mimeType: "", buffer: Buffer.from(data) })));

  /**
   * @param {string} title
   * @param {number} [trials]
   */
  async study(title, trials) {
    await this.press("Studies");
    await this.press(title);
    if (trials) await this.page.getByLabel("Trials", { exact: true }).fill(String(trials));
    await this.press(/^Run/);
  }
}
