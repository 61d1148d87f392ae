// Asks the simulator, while the page is being made, what never changes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** @param {string} build */
export async function simulatorIn(build) {
  /** @type {typeof import("respite-simulator")} */
  const { default: start } = await import(pathToFileURL(join(build, "simulator.mjs")).href);
  const module = await WebAssembly.compile(readFileSync(join(build, "simulator.wasm")));
  const door = await start({ instantiateWasm: (imports, take) => take(new WebAssembly.Instance(module, imports)) });
  return (/** @type {object} */ question) => {
    const bytes = Buffer.from(JSON.stringify(question));
    const address = door._malloc(bytes.length);
    door.HEAPU8.set(bytes, address);
    const reply = JSON.parse(door.UTF8ToString(door._respite_ask(address, bytes.length)));
    if (!("answer" in reply)) throw new Error(JSON.stringify(reply));
    return reply.answer;
  };
}
