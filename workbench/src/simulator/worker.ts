// A Web Worker with a copy of the simulator. It answers each question in turn.
import start, { type Door } from "respite-simulator";
import type { FromWorker, Reply, ToWorker } from "./answers";

const tell = (message: FromWorker) => postMessage(message);
let started: Promise<Door>;

/** Lends some bytes to the simulator for one call. */
function lend<Result>(door: Door, data: string | Uint8Array, use: (address: number, size: number) => Result) {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  const address = door._malloc(bytes.length + 1);
  if (address === 0) throw new Error("it ran out of memory");
  door.HEAPU8.set(bytes, address);
  const result = use(address, bytes.length);
  door._free(address);
  return result;
}

async function receive(message: ToWorker) {
  if ("module" in message) {
    started = start({
      host: { onPiece: (piece) => tell({ piece }), onProgress: (progress) => tell({ progress }) },
      instantiateWasm: (imports, take) => void WebAssembly.instantiate(message.module, imports).then(take, fail),
    });
    return;
  }
  const door = await started;
  for (const [name, data] of Object.entries(message.files)) {
    lend(door, name, (...named) => lend(door, data, (...bytes) => door._respite_put_file(...named, ...bytes)));
  }
  for (const { step, index, bytes } of message.pieces) lend(door, bytes, (...lent) => door._respite_put_piece(step, index, ...lent));
  tell(JSON.parse(door.UTF8ToString(lend(door, message.question, (...lent) => door._respite_ask(...lent)))) as Reply);
}

function fail(error: unknown) {
  tell({ failure: error instanceof Error ? error.message : String(error) });
}

onmessage = ({ data }: MessageEvent<ToWorker>) => void receive(data).catch(fail);
