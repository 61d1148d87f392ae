// The plain run, played again at every change.
import { batch, effect, signal } from "@preact/signals";
import type { Glance, Texts } from "../simulator/answers";
import { Job } from "../simulator/job";
import { Dismissal, Refusal } from "../simulator/simulator";
import { messageOf } from "./notices";
import { view, viewed } from "./reading";
import type { Setup } from "./setup";
import { current, setup } from "./shelf";

interface Shown {
  glance: Glance;
  setup: Setup;
  id?: string;
  /** The same for two texts that differ only in comments or layout. */
  meaning: string;
}

export type Status = { is: "playing"; done: number } | { is: "done" } | { is: "refused" | "failed"; why: string };

export const shown = signal<Shown | undefined>(undefined);
export const before = signal<Glance | undefined>(undefined);
export const status = signal<Status>({ is: "playing", done: 0 });
/** As the command line would write them, once the run is over. */
export const results = signal<Texts | undefined>(undefined);

/** Figures from fewer trials were only passed on the way, and are not what a change is held against. */
const TRIALS_WORTH_KEEPING = 300;
let job: Job | undefined;
let waiting = 0;

async function show(glance: Glance, played: Setup) {
  await viewed;
  if (played !== setup.value) return;
  const { scenario, wholeRule } = view.value ?? {};
  const next = { glance, setup: played, id: current.value?.id, meaning: JSON.stringify([scenario, wholeRule, played.seed]) };
  const last = shown.value;
  batch(() => {
    if (last && last.meaning !== next.meaning && (last.glance.trials >= TRIALS_WORTH_KEEPING || !before.value)) before.value = last.glance;
    if (last?.id !== next.id) before.value = undefined;
    shown.value = next;
  });
}

export function play() {
  const played = setup.peek();
  if (!played) return;
  job?.cancel();
  status.value = { is: "playing", done: 0 };
  const own = (job = new Job({ command: "run", options: { seed: [played.seed], trials: [played.trials] } }, played.files, {
    onProgress: (done) => (status.value = { is: "playing", done }),
    onGlance: (glance) => void show(glance, played),
  }));
  own.outcome.then(
    async ({ glance, files }) => {
      if (glance) await show(glance, played);
      if (own !== job) return;
      results.value = files;
      status.value = { is: "done" };
    },
    (error: unknown) => {
      if (own !== job || error instanceof Dismissal) return;
      status.value = { is: error instanceof Refusal ? "refused" : "failed", why: messageOf(error) };
    },
  );
}

export const stop = () => job?.stop();

export function startPlaying() {
  let changed = -Infinity;
  effect(() => {
    if (!setup.value) return;
    job?.cancel();
    job = undefined;
    results.value = undefined;
    status.value = { is: "playing", done: 0 };
    // One change is played at once, and a run of keystrokes when it pauses.
    clearTimeout(waiting);
    waiting = window.setTimeout(play, performance.now() - changed < 400 ? 200 : 0);
    changed = performance.now();
  });
}
