// Saves one chart of a report as an image: npm run chart -- REPORT.html ID FILE.svg
import { launch, openReport, saveChart } from "./browser.js";

const [report, id, file] = process.argv.slice(2);
if (!report) {
  console.error("usage: npm run chart -- REPORT.html ID FILE.svg|FILE.png");
  process.exit(2);
}
const browser = await launch();
try {
  const { page } = await openReport(browser, report);
  const ids = await page.$$eval("figure:has(.chart)", (charts) => charts.map((chart) => chart.id));
  if (file && ids.includes(id)) {
    await saveChart(page, id, file);
  } else {
    console.error(`Name a chart and a file. This report has: ${ids.join(", ")}`);
    process.exitCode = 2;
  }
} finally {
  await browser.close();
}
