// The page, from disk and from a server, and the native program that it is held to.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";

export const PAGE = resolve("build-web/respite.html");
export const FROM_DISK = pathToFileURL(PAGE).href;
const RESPITE = resolve(process.env.RESPITE ?? "build/respite");
const scratch = mkdtempSync(join(tmpdir(), "workbench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const newFolder = () => mkdtempSync(join(scratch, "folder-"));

/** A static host that has only the page. It does not keep the process alive. */
export async function serve() {
  const server = createServer((request, response) => {
    const found = request.url === "/respite.html";
    response.writeHead(found ? 200 : 404, { "content-type": "text/html", connection: "close" }).end(found ? readFileSync(PAGE) : "");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/respite.html`;
}

/**
 * @param {string[]} words
 * @param {string} [cwd]
 */
export const native = (words, cwd) => execFileSync(RESPITE, words, { cwd, encoding: "utf8", stdio: "pipe" });

export const nativeSignature = () => native(["bench", "--signature"]).trim();

/** @param {Uint8Array} zip */
export const unzipped = (zip) => Object.fromEntries(Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, strFromU8(bytes)]));

/**
 * Plays the set-up of a saved zip on the command line, and holds every file of its results to the zip's.
 * @param {Uint8Array} zip
 * @param {string} command
 * @param {string[]} options
 */
export function assertSameBytes(zip, command, ...options) {
  const files = unzipped(zip);
  const folder = newFolder();
  mkdirSync(join(folder, "results"));
  for (const [name, text] of Object.entries(files)) if (!name.startsWith("results/")) writeFileSync(join(folder, name), text);
  native([command, "scenario.toml", "--seed", "1", ...options, "--out", "results"], folder);
  const written = readdirSync(join(folder, "results")).filter((name) => !name.startsWith(".")).map((name) => `results/${name}`);
  assert.deepEqual(Object.keys(files).filter((name) => name.startsWith("results/")).sort(), written.sort());
  // The tables come first, as a difference in them says most.
  for (const name of written.sort((a, b) => Number(b.endsWith(".csv")) - Number(a.endsWith(".csv")))) {
    const [ours, theirs] = [files[name], readFileSync(join(folder, name), "utf8")].map((text) => text.split("\n"));
    const line = ours.findIndex((text, index) => text !== theirs[index]);
    assert.equal(ours[line]?.slice(0, 500), theirs[line]?.slice(0, 500), `${name}, line ${line + 1}: ${ours[line]?.slice(0, 200)} against ${theirs[line]?.slice(0, 200)}`);
    assert.ok(line < 0 && ours.length === theirs.length, `${name} differs`);
  }
}

export const STAT_BLOCK = `Bog Lurker
Large monstrosity, unaligned
Armor Class 13 (natural armor)
Hit Points 59 (7d10 + 21)
Speed 30 ft.
STR DEX CON INT WIS CHA
18 (+4) 10 (+0) 16 (+3) 3 (-4) 12 (+1) 6 (-2)
Challenge 3 (700 XP)
Actions
Bite. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) piercing damage.
Eerie Burble. The lurker recites the names of the drowned until somebody apologises.
`;
