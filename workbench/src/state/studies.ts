// The longer questions, each played when it is asked for.
import { signal } from "@preact/signals";
import type { Order, Texts } from "../simulator/answers";
import { Job } from "../simulator/job";
import { Dismissal } from "../simulator/simulator";
import { messageOf } from "./notices";
import type { Setup } from "./setup";
import { setup } from "./shelf";

export interface Study {
  /** What it was played on. */
  setup: Setup;
  job?: Job;
  done: number;
  files?: Texts;
  trouble?: string;
}

export const studies = signal<Record<string, Study | undefined>>({});
export const chosenStudy = signal("level");
export const replayed = signal("1");

export function runStudy(name: string, { command, options }: Order) {
  const played = setup.value;
  if (!played) return;
  studies.value[name]?.job?.cancel();
  const update = (news: Partial<Study>) => {
    const study = studies.value[name];
    if (study?.job === job) studies.value = { ...studies.value, [name]: { ...study, ...news } };
  };
  const job: Job = new Job({ command, options: { seed: [played.seed], ...options } }, played.files, { onProgress: (done) => update({ done }) });
  studies.value = { ...studies.value, [name]: { setup: played, job, done: 0 } };
  job.outcome.then(
    ({ files }) => update({ job: undefined, files, trouble: files ? undefined : "It was stopped before it had found anything." }),
    (error: unknown) => error instanceof Dismissal || update({ job: undefined, trouble: messageOf(error) }),
  );
}
