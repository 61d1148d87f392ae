// node assemble.js BUILD: makes BUILD/respite.html from the page's sources and the simulator that CMake left there.
import { createHash } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build, transform } from "esbuild";
import { simulatorIn } from "./ask.js";
import { licences } from "./licences.js";

const MOST_BYTES = 6_000_000;
const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = resolve(process.argv[2]);

/** @param {string[]} parts */
const read = (...parts) => readFileSync(resolve(root, ...parts), "utf8");

/**
 * @param {string} entry
 * @param {Record<string, string>} define
 */
async function bundle(entry, define) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    alias: { "respite-simulator": join(folder, "simulator.mjs") },
    bundle: true,
    minify: true,
    target: "es2022",
    legalComments: "none",
    define,
    metafile: true,
    write: false,
  });
  return { code: outputFiles[0].text, sources: Object.keys(metafile.inputs) };
}

const worker = await bundle("workbench/src/simulator/worker.ts", { "import.meta.url": '""' });
const ask = await simulatorIn(folder);
const app = await bundle("workbench/src/main.tsx", {
  WORKER_SOURCE: JSON.stringify(worker.code),
  CATALOGUE: JSON.stringify(ask({ ask: "catalogue" })),
  SCHEMAS: JSON.stringify(Object.fromEntries(["rule.toml", "scenario.toml"].map((file) => [file, ask({ ask: "schema", file })]))),
});
const reportScripts = read(folder, "report-scripts.txt").trim().split(";");
const charts = reportScripts.filter((file) => /(\.min|specs)\.js$/.test(file));

/** @param {string[]} files */
const joined = (files) => files.map((file) => `${read(file)}\n`).join("");
/** @param {string} script */
const hash = (script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
/** @param {string} text */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

const style = joined(["reports/page/style.css", ...["layout", "form", "results"].map((name) => `workbench/style/${name}.css`)]);
/** @type {Record<string, string>} */
const parts = {
  hashes: [app.code, joined(charts), joined(reportScripts)].map(hash).join(" "),
  style: (await transform(style, { loader: "css", minify: true })).code,
  simulator: gzipSync(readFileSync(join(folder, "simulator.wasm")), { level: 9 }).toString("base64"),
  app: app.code,
  charts: joined(charts),
  licences: escaped(licences(root, folder, app.sources)),
};
const page = join(folder, "respite.html");
writeFileSync(page, read("workbench/page.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]));

const { size } = statSync(page);
console.error(`${page}: ${(size / 1e6).toFixed(2)} MB`);
if (size > MOST_BYTES) throw new Error(`the page is larger than ${MOST_BYTES / 1e6} MB`);
