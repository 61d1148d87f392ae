// npm run picture: takes docs/workbench.png anew, from build-web/respite.html.
import { launch } from "../../reports/tools/browser.js";
import { Designer } from "../../tests/workbench/designer.js";
import { FROM_DISK } from "../../tests/workbench/support.js";

const browser = await launch();
const me = await Designer.opens(await browser.newContext({ viewport: { width: 1280, height: 860 } }), FROM_DISK);
await me.settled();
await me.unfold("rule.dying");
await me.type("rule.dying.scar_from_leftover", "25%");
await me.page.locator("td.then").first().waitFor();
await me.settled();
await me.page.waitForTimeout(1000);
await me.page.screenshot({ path: "docs/workbench.png" });
await browser.close();
