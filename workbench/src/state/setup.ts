// All that decides the results.
import { RULE, SCENARIO, type Texts } from "../simulator/answers";

export interface Setup {
  /** The scenario, the rule, and any files that they name. */
  files: Texts;
  seed: string;
  trials: string;
}

/** A browser keeps about 5 MB for a page, and a designer has several set-ups. */
export const MOST_LETTERS = 1_000_000;
const MOST_FILES = 100;

export const same = (a: Setup, b: Setup) => JSON.stringify(a) === JSON.stringify(b);

/** Throws if it is past a limit. */
export function withinLimits(setup: Setup) {
  const files = Object.entries(setup.files);
  if (files.length > MOST_FILES) throw new Error(`A set-up may have at most ${MOST_FILES} files.`);
  if ([...files.flat(), setup.seed, setup.trials].reduce((sum, text) => sum + text.length, 0) > MOST_LETTERS) {
    throw new Error(`A set-up may hold at most ${MOST_LETTERS.toLocaleString("en")} letters. The command line takes more.`);
  }
  return setup;
}

/** From a link or from storage, which may hold anything. */
export function setupIn(data: unknown): Setup {
  const { files, seed, trials } = (data ?? {}) as Partial<Setup>;
  const texts = [seed, trials, files?.[SCENARIO], files?.[RULE], ...Object.values(files ?? {})];
  if (!texts.every((text) => typeof text === "string")) throw new Error("It does not hold a set-up.");
  return withinLimits({ files, seed, trials } as Setup);
}
