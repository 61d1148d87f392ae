// One worker, from the page's side.
import type { Files, FromWorker, Piece, Problem, Questions, ToWorker } from "./answers";

/** Input that cannot be used. */
export class Refusal extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems.map(placed).join("\n"));
  }
}

/** The work was ended from here, and nobody need be told. */
export class Dismissal extends Error {}

export function placed({ file, line, message }: Problem) {
  return file === "" ? message : `${file.replace(/^opened\//, "")}${line > 0 ? `, line ${line}` : ""}: ${message}`;
}

async function compile() {
  const text = atob(document.getElementById("simulator")?.textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

const compiled = compile();
const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export interface Extras {
  files?: Files;
  pieces?: Piece[];
  onPiece?: (piece: Piece) => void;
  onProgress?: (done: number) => void;
}

interface Waiting extends Extras {
  resolve: (answer: unknown) => void;
  reject: (error: Error) => void;
}

/** It starts at its first question, and starts anew after a failure. */
export class Simulator {
  private worker: Worker | undefined;
  private waiting: Waiting[] = [];

  get busy() {
    return this.waiting.length > 0;
  }

  ask<Name extends keyof Questions>(ask: Name, question: Questions[Name][0], extras: Extras = {}) {
    const answer = new Promise((resolve, reject) => {
      this.worker ??= this.start();
      this.waiting.push({ ...extras, resolve, reject });
      this.send(this.worker, { question: JSON.stringify({ ask, ...question }), files: extras.files ?? {}, pieces: extras.pieces ?? [] });
    });
    return answer as Promise<Questions[Name][1]>;
  }

  /** The only way to interrupt a worker that shares no memory. */
  end(why: Error = new Dismissal()) {
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(why);
  }

  private start() {
    const worker = new Worker(source);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => worker === this.worker && this.receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.worker) this.fail(event.message || "it could not be started");
    };
    compiled.then(
      (module) => worker.postMessage({ module } satisfies ToWorker),
      () => this.fail("this browser is too old for it"),
    );
    return worker;
  }

  private send(worker: Worker, message: ToWorker) {
    compiled.then(() => worker.postMessage(message)).catch((error: unknown) => this.fail(String(error)));
  }

  private receive(message: FromWorker) {
    if ("failure" in message) this.fail(message.failure);
    else if ("piece" in message) this.waiting[0].onPiece?.(message.piece);
    else if ("progress" in message) this.waiting[0].onProgress?.(message.progress);
    else if ("problems" in message) this.waiting.shift()?.reject(new Refusal(message.problems));
    else this.waiting.shift()?.resolve(message.answer);
  }

  private fail(cause: string) {
    this.end(new Error(`The simulator stopped: ${cause}. Your rule and adventure are as you left them.`));
  }
}

/** For questions that play no trials, so that it is never long in answering. */
export const desk = new Simulator();
