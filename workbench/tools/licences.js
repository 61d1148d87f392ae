// The licences of all that the page holds.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** Those compiled from the system's headers, whose packages carry the licence. */
const HEADERS = ["libeigen3-dev", "libfast-float-dev", "libkainjow-mustache-dev", "librandom123-dev", "libtomlplusplus-dev", "nlohmann-json3-dev"];

/**
 * @param {string} root
 * @param {string} build
 * @param {string[]} sources Those of the page's bundle.
 */
export function licences(root, build, sources) {
  /** @param {string} folder */
  const within = (folder) => readdirSync(folder).filter((name) => /^(licen[cs]e|copying)/i.test(name)).map((name) => join(folder, name));
  const emscripten = readFileSync(join(build, "emscripten-root.txt"), "utf8").trim();
  const boost = join(build, "libraries/boost/usr/share/doc");
  const packages = new Set(sources.flatMap((source) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(source)?.[1] ?? []));
  /** @type {(readonly [string, string[]])[]} */
  const works = [
    ...[...packages].map((name) => /** @type {const} */ ([name, within(join(root, "node_modules", name))])),
    ...readdirSync(join(build, "libraries")).map((name) => /** @type {const} */ ([name, within(join(build, "libraries", name))])),
    ...HEADERS.map((name) => /** @type {[string, string[]]} */ ([name, [`/usr/share/doc/${name}/copyright`]])),
    ["Emscripten", within(emscripten)],
    ["musl", [join(emscripten, "system/lib/libc/musl/COPYRIGHT")]],
    ["libc++", within(join(emscripten, "system/lib/libcxx"))],
    ["libeigen3-dev", ["/usr/share/common-licenses/MPL-2.0"]],
  ];
  /** @type {Map<string, string[]>} */
  const byText = new Map();
  for (const [name, files] of works) {
    for (const text of files.map((file) => readFileSync(file, "utf8"))) byText.set(text, [...(byText.get(text) ?? []), name]);
  }
  // Boost's file lists thousands of holders, and its licence asks for none of them beside compiled code.
  const ofBoost = readFileSync(join(boost, readdirSync(boost)[0], "copyright"), "utf8").match(/^License: BSL-1\.0\n(?: .*\n){10,}/m);
  if (ofBoost) byText.set(ofBoost[0], ["Boost"]);
  return [
    ...[join(root, "LICENSE"), join(root, "NOTICE"), join(build, "chart-licences.txt")].map((file) => readFileSync(file, "utf8")),
    ...[...byText].map(([text, names]) => `== ${names.join(", ")} ==\n\n${text}`),
  ].join("\n\n");
}
