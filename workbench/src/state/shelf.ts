// The designer's set-ups, kept in the browser at every change, and the history of each.
import { batch, computed, signal } from "@preact/signals";
import { say } from "./notices";
import { same, setupIn, withinLimits, type Setup } from "./setup";

export interface Kept {
  id: string;
  setup: Setup;
  title: string;
  time: number;
  /** An example that has not been changed holds no work, and makes way for the next. */
  example: boolean;
}

const PREFIX = "respite-setup-";
const MOST_UNDONE = 200;
const PAUSE = 1200;

function parsed(id: string, text: string | null): Kept[] {
  try {
    const { setup, title, time, example } = JSON.parse(text ?? "") as Kept;
    return [{ id, setup: setupIn(setup), title: String(title), time: Number(time), example: Boolean(example) }];
  } catch {
    return [];
  }
}

function stored() {
  try {
    return Object.keys(localStorage).flatMap((id) => (id.startsWith(PREFIX) ? parsed(id, localStorage.getItem(id)) : []));
  } catch {
    return [];
  }
}

const byTime = (list: Kept[]) => list.toSorted((a, b) => b.time - a.time);

/** The latest first. */
export const shelf = signal(byTime(stored()));
const currentId = signal(shelf.value.at(0)?.id);
export const current = computed(() => shelf.value.find(({ id }) => id === currentId.value));
export const setup = computed(() => current.value?.setup);
/** Those that the browser would not keep. */
export const unkept = signal<string[]>([]);

const histories = signal<Record<string, { past: Setup[]; future: Setup[] } | undefined>>({});
export const history = computed(() => histories.value[currentId.value ?? ""] ?? { past: [], future: [] });
/** Counts the changes that did not come from what is being typed, which must then give way. */
export const jumps = signal(0);
let last = { what: "", time: 0 };

function shelve(kept: Kept) {
  shelf.value = byTime([kept, ...shelf.value.filter(({ id }) => id !== kept.id)]);
}

function keep(kept: Kept) {
  shelve(kept);
  const others = unkept.value.filter((id) => id !== kept.id);
  try {
    localStorage.setItem(kept.id, JSON.stringify(kept));
    unkept.value = others;
  } catch {
    unkept.value = kept.example ? others : [...others, kept.id];
  }
}

export function discard(id: string) {
  shelf.value = shelf.value.filter((kept) => kept.id !== id);
  unkept.value = unkept.value.filter((other) => other !== id);
  try {
    localStorage.removeItem(id);
  } catch {
    // Then it was never kept.
  }
}

function step(next: Setup, past: Setup[], future: Setup[]) {
  const kept = current.value;
  if (!kept) return;
  batch(() => {
    histories.value = { ...histories.value, [kept.id]: { past: past.slice(-MOST_UNDONE), future } };
    keep({ ...kept, setup: next, time: Date.now(), example: false });
  });
}

/** Changes to the same `what` in quick succession are undone together. Throws for one that is past a limit. */
export function change(part: Partial<Setup>, what = "") {
  const now = setup.value;
  if (!now || same(now, { ...now, ...part })) return;
  const goesOn = what !== "" && what === last.what && Date.now() - last.time < PAUSE;
  const { past } = history.value;
  step(withinLimits({ ...now, ...part }), goesOn ? past : [...past, now], []);
  last = { what, time: Date.now() };
}

export const changeFile = (name: string, text: string, what = "") => change({ files: { ...setup.value?.files, [name]: text } }, what);

function jumped() {
  last = { what: "", time: 0 };
  jumps.value++;
}

export function undo() {
  const { past, future } = history.value;
  if (!setup.value || past.length === 0) return;
  step(past[past.length - 1], past.slice(0, -1), [setup.value, ...future]);
  jumped();
}

export function redo() {
  const { past, future } = history.value;
  if (!setup.value || future.length === 0) return;
  step(future[0], [...past, setup.value], future.slice(1));
  jumped();
}

export function turnTo(kept: Kept) {
  batch(() => {
    const left = current.value;
    keep({ ...kept, time: Date.now() });
    currentId.value = kept.id;
    if (left?.example && left.id !== kept.id) discard(left.id);
    jumped();
  });
}

/** Puts a set-up beside the others, and never in the place of one. */
export function begin(next: Setup, example: boolean) {
  const left = current.value;
  const id = PREFIX + Math.random().toString(36).slice(2);
  turnTo(shelf.value.find((kept) => same(kept.setup, next)) ?? { id, setup: withinLimits(next), title: "", time: 0, example });
  if (left && !left.example && left.id !== currentId.value) say("This is another set-up. The one that you had is kept, under Set-ups.");
}

export function entitle(title: string) {
  if (current.value && current.value.title !== title) keep({ ...current.value, title });
}

// Another tab may have the same set-up open. Its changes come here as a step that can be undone.
addEventListener("storage", ({ key, newValue }) => {
  if (!key?.startsWith(PREFIX)) return;
  const [theirs] = parsed(key, newValue) as [Kept?];
  const mine = shelf.value.find(({ id }) => id === key);
  if (!theirs) {
    if (mine && key === currentId.value) keep(mine);
    else shelf.value = shelf.value.filter((kept) => kept !== mine);
    return;
  }
  const changed = mine && !same(mine.setup, theirs.setup);
  batch(() => {
    if (changed) histories.value = { ...histories.value, [key]: { past: [...(histories.value[key]?.past ?? []), mine.setup], future: [] } };
    shelve(mine && !changed ? { ...theirs, setup: mine.setup } : theirs);
    if (changed && key === currentId.value) jumped();
  });
});

addEventListener("beforeunload", (event) => {
  if (unkept.value.length > 0) event.preventDefault();
});
