// What tools/assemble.js supplies.

/** simulator/worker.ts, bundled. */
declare const WORKER_SOURCE: string;

/** The simulator's answers, which are the same for every visit. */
declare const CATALOGUE: import("./simulator/answers").Questions["catalogue"][1];
declare const SCHEMAS: Record<import("./simulator/answers").OwnFile, import("./simulator/answers").Schema>;

/** Emscripten's module around wasm/door.cpp. */
declare module "respite-simulator" {
  export interface Door {
    HEAPU8: Uint8Array;
    UTF8ToString(address: number): string;
    _malloc(size: number): number;
    _free(address: number): void;
    _respite_put_file(name: number, nameSize: number, bytes: number, size: number): void;
    _respite_put_piece(step: number, index: number, bytes: number, size: number): void;
    _respite_ask(question: number, size: number): number;
  }
  export default function start(settings: {
    host?: { onPiece(piece: import("./simulator/answers").Piece): void; onProgress(done: number): void };
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
  }): Promise<Door>;
}
