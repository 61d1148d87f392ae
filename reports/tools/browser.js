// Opens report pages in the Chromium found on PATH, with no network.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

export function launch() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!executablePath) throw new Error(`none of ${NAMES.join(", ")} is on PATH`);
  return chromium.launch({
    executablePath,
    // Chromium will not start as root with its sandbox on.
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
}

/**
 * Waits until the charts are drawn, or one fails.
 * @param {import("playwright-core").Page} page
 */
export const drawn = (page) => page.waitForSelector("body:not([aria-busy=true])", { timeout: 120_000 });

/**
 * `complaints` gathers the page's errors, warnings and requests for anything but itself.
 * @param {import("playwright-core").Browser} browser
 * @param {string} file
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function openReport(browser, file, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  const address = pathToFileURL(file).href;
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(String(error.stack)));
  page.on("request", (request) => request.url() === address || complaints.push(`asked for ${request.url()}`));
  await page.goto(address);
  await drawn(page);
  return { page, complaints };
}

/**
 * Presses a chart's Save button.
 * @param {import("playwright-core").Page} page
 * @param {string} id
 * @param {string} file Its ending, .svg or .png, picks the format.
 */
export async function saveChart(page, id, file) {
  const button = page.locator(`figure[id="${id}"]`).getByText(file.endsWith(".png") ? "Save PNG" : "Save SVG");
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  await download.saveAs(file);
}
