// A command, played by a crew of workers. sim/harness/crew.hpp says how they share it.
import type { Glance, Order, Piece, Texts } from "./answers";
import { Dismissal, Simulator } from "./simulator";

export const CORES = Math.min(navigator.hardwareConcurrency || 2, 32);
const idle: Simulator[] = [];
/** Adds up the pieces so far. It outlives the crews, which a change dismisses, and so has its monsters read already. */
const clerk = new Simulator();
/** Milliseconds, after which a first round is better shared out. */
const LONGEST_LEAD = 1500;
/** Milliseconds between one glance and the next. */
const LONGEST_PAUSE = 3000;
let jobs = 0;

export interface Outcome {
  glance?: Glance;
  /** None, if it was stopped before it had found anything. */
  files?: Texts;
}

export interface Watcher {
  onProgress: (done: number) => void;
  onGlance?: (glance: Glance) => void;
}

export class Job {
  readonly outcome: Promise<Outcome>;
  private readonly question;
  private readonly pieces: Piece[] = [];
  private readonly began = performance.now();
  private crew: Simulator[];
  private state: "playing" | "stopped" | "over" = "playing";
  private glancing = false;
  private glanced = 0;

  constructor(
    order: Order,
    private readonly files: Texts,
    private readonly watcher: Watcher,
  ) {
    this.crew = Array.from({ length: order.command === "replay" ? 1 : CORES }, () => idle.pop() ?? new Simulator());
    this.question = { ...order, job: ++jobs, crew: this.crew.length };
    this.outcome = this.play().finally(() => this.cancel());
  }

  /** The outcome then holds what had been finished. */
  stop() {
    if (this.state !== "playing") return;
    this.state = "stopped";
    this.dismiss();
  }

  /** The outcome is then a `Dismissal`. */
  cancel() {
    this.state = "over";
    this.dismiss();
  }

  private dismiss() {
    for (const member of this.crew.splice(0)) {
      if (member.busy || idle.length >= CORES) member.end();
      if (idle.length < CORES) idle.push(member);
    }
  }

  private async play(): Promise<Outcome> {
    const wanted = { files: true, glance: this.watcher.onGlance && true } as const;
    const answer = await this.passes(wanted).catch((error: unknown) => {
      if (this.state !== "stopped") throw error;
      this.crew = [idle.pop() ?? new Simulator()];
      return this.crew[0].ask("play", { ...this.question, ...wanted }, { files: this.files, pieces: this.pieces });
    });
    return { files: answer.files, glance: answer.glance === undefined ? undefined : (JSON.parse(answer.glance) as Glance) };
  }

  /** The clerk plays the first round alone, sooner than a new crew could start. */
  private async lead(show: (glance: Glance) => void) {
    const patience = setTimeout(() => clerk.end(), LONGEST_LEAD);
    await this.askClerk(show, { leads: true });
    clearTimeout(patience);
    if (this.state !== "playing") throw new Dismissal();
    this.glanced = this.rounds();
  }

  private async passes(wanted: object) {
    if (this.watcher.onGlance) await this.lead(this.watcher.onGlance);
    const done = this.crew.map(() => 0);
    for (let handed = 0; ; ) {
      const pieces = this.pieces.slice(handed);
      handed = this.pieces.length;
      const answers = this.crew.map((member, place) =>
        member.ask("play", { ...this.question, place, ...(place === 0 && wanted) }, {
          files: this.files,
          pieces,
          onPiece: (piece) => this.take(piece),
          onProgress: (share) => {
            // Each pass goes over the old ground again.
            done[place] = Math.max(done[place], share);
            this.watcher.onProgress(done.reduce((sum, each) => sum + each) / done.length);
          },
        }),
      );
      const [first] = await Promise.all(answers);
      if (!first.awaiting) return first;
      if (this.state !== "playing") throw new Dismissal();
      if (this.pieces.length === handed) throw new Error("The simulator's workers disagree about what is left to play.");
    }
  }

  private take(piece: Piece) {
    this.pieces.push(piece);
    if (this.watcher.onGlance && !this.glancing) void this.glance(this.watcher.onGlance);
  }

  /** Only a whole round of pieces adds much. */
  private async glance(show: (glance: Glance) => void) {
    this.glancing = true;
    while (this.state === "playing" && this.rounds() > this.glanced) {
      this.glanced = this.rounds();
      await this.askClerk(show);
      // Adding up and drawing take a core from the crew, and later figures change less.
      await new Promise((resolve) => setTimeout(resolve, Math.min(performance.now() - this.began, LONGEST_PAUSE)));
    }
    this.glancing = false;
  }

  private async askClerk(show: (glance: Glance) => void, more: { leads?: true } = {}) {
    const extras = { files: this.files, pieces: this.pieces.slice(), onPiece: (piece: Piece) => this.pieces.push(piece) };
    // Whatever is wrong will come from the crew as well.
    const answer = await clerk.ask("play", { ...this.question, ...more, glance: true }, extras).catch(() => undefined);
    if (this.state === "playing" && answer?.glance) show(JSON.parse(answer.glance) as Glance);
  }

  /** That have no piece missing. */
  private rounds() {
    const known = new Set(this.pieces.map(({ index }) => index));
    let count = 0;
    while (known.has(count)) count++;
    return Math.floor(count / this.question.crew);
  }
}
