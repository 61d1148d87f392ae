// What the simulator makes of the set-up, and the changes that it writes into it.
import { effect, signal } from "@preact/signals";
import { RULE, type Change, type OwnFile, type Problem, type Questions, type Route, type Texts, type View } from "../simulator/answers";
import { desk } from "../simulator/simulator";
import { complain } from "./notices";
import { begin, changeFile, current, entitle, setup } from "./shelf";

export const view = signal<View | undefined>(undefined);
export const problems = signal<{ errors: Problem[]; warnings: Problem[] }>({ errors: [], warnings: [] });

/** Settles once `view` is that of the present set-up. */
export let viewed: Promise<unknown> = Promise.resolve();
let checking = 0;

function titleOf({ scenario, rule }: View) {
  const words = [rule?.name, rule?.extends, scenario?.name].map((value) => (typeof value === "string" ? value : ""));
  return `${words[0] || "A rule"}${words[1] && `, from ${words[1]}`}${words[2] && ` · ${words[2]}`}`;
}

function read(files: Texts) {
  const stale = () => files !== setup.peek()?.files;
  viewed = desk.ask("view", {}, { files }).then((answer) => {
    if (stale()) return;
    // While the rule makes no sense its last English stays, or the form would jump under the typing.
    view.value = { ...answer, english: answer.english ?? view.peek()?.english ?? null };
    if (answer.rule && answer.scenario) entitle(titleOf(answer));
  }, complain);
  // Checking compiles the whole scenario, so it waits for a pause in the typing.
  clearTimeout(checking);
  checking = window.setTimeout(() => {
    desk.ask("check", {}, { files }).then((answer) => stale() || (problems.value = answer), complain);
  }, 250);
}

export function startReading() {
  effect(() => {
    if (setup.value) read(setup.value.files);
  });
}

let queue: Promise<unknown> = Promise.resolve();

/** Each is made to the text that the last one left. */
function rewrite(file: OwnFile, write: (files: Texts) => Promise<string>, what = "") {
  const id = current.value?.id;
  queue = queue
    .then(async () => {
      for (let files = setup.value?.files; files && current.value?.id === id; files = setup.value?.files) {
        const text = await write(files);
        if (files !== setup.value?.files) continue;
        changeFile(file, text, what);
        return viewed;
      }
    })
    .catch(complain);
  return queue;
}

export function edit(file: OwnFile, route: Route, change: Change, typing = false) {
  return rewrite(file, (files) => desk.ask("edit", { file, route, ...change }, { files }), typing ? JSON.stringify(route) : "");
}

export const applyFound = (found: string) => rewrite(RULE, (files) => desk.ask("apply", { found }, { files }));

/** A new set-up, like the present one but for these files. */
export function beginWith(files: Texts, example: boolean) {
  const { seed, trials } = setup.value ?? { seed: "1", trials: "10000" };
  begin({ files: { ...setup.value?.files, ...files }, seed, trials }, example);
}

export async function beginExample(example: Questions["start"][0]) {
  beginWith(await desk.ask("start", example), true);
}
