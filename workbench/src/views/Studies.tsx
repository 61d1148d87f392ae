// The longer questions: each with its few settings, its progress, and its report.
import { signal } from "@preact/signals";
import type { ComponentChild } from "preact";
import type { Order } from "../simulator/answers";
import { CORES } from "../simulator/job";
import { save, saveAll } from "../state/files";
import { say } from "../state/notices";
import { goTo } from "../state/places";
import { applyFound } from "../state/reading";
import { setup } from "../state/shelf";
import { chosenStudy, replayed, runStudy, studies, type Study } from "../state/studies";
import { Report } from "./Report";
import { Search, searchOptions } from "./Search";

interface Kind {
  title: string;
  question: string;
  command: string;
  options?: () => Order["options"];
  settings?: () => ComponentChild;
  /** The options that it does not take. */
  without?: string[];
}

const byQuality = signal(false);
const trials = signal("");
const metric = signal("");

const KINDS: Record<string, Kind> = {
  level: {
    title: "By level",
    question: "At which levels is the rule deadlier?",
    command: "sweep",
    options: () => ({ vary: ["level=1..20", ...(byQuality.value ? ["quality=squalid,poor,modest,comfortable,wealthy,aristocratic"] : [])] }),
    settings: () => <label><input type="checkbox" checked={byQuality.value} onChange={() => (byQuality.value = !byQuality.value)} /> And by quality</label>,
  },
  why: { title: "Why", question: "Which clause is to blame?", command: "explain" },
  sensitivity: { title: "Sensitivity", question: "Does the answer hold under other readings, tactics and assumptions?", command: "sensitivity" },
  search: { title: "Search", question: "What rule would meet your goals?", command: "tune", options: searchOptions, without: ["metric"] },
  classes: { title: "Classes", question: "Which classes pay for it?", command: "classes" },
  replay: {
    title: "Replay",
    question: "What happened on one expedition, roll by roll?",
    command: "replay",
    options: () => ({ trial: [replayed.value] }),
    settings: () => <label>Expedition <input inputMode="numeric" value={replayed.value} onInput={({ currentTarget }) => (replayed.value = currentTarget.value)} /></label>,
    without: ["metric", "trials"],
  },
};

function orderOf({ command, options, without = [] }: Kind): Order {
  const given = Object.entries({ trials: trials.value.trim(), metric: metric.value }).filter(([name, value]) => value !== "" && !without.includes(name));
  return { command, options: { ...Object.fromEntries(given.map(([name, value]) => [name, [value]])), ...options?.() } };
}

async function apply(found: string) {
  const old = setup.value;
  await applyFound(found);
  if (setup.value === old) return say("Your rule is already the one that was found.");
  say("Your rule is now the one that was found. Undo takes it back.");
  goTo("verdict");
}

function Outcome({ name, study }: { name: string; study: Study }) {
  const { job, files, trouble, done } = study;
  if (job) {
    return (
      <p class="headway">
        <span>{Math.floor(100 * done)}%, on {CORES === 1 ? "one core" : `${CORES} cores`}</span>
        <progress value={done} aria-label="Share of the study played" />
        <button onClick={() => job.stop()}>Stop</button>
      </p>
    );
  }
  if (!files) return <p class="warning" role="alert">{trouble}</p>;
  return (
    <>
      <p class="actions" role="status">
        {"tuned.toml" in files && <button class="primary" onClick={() => void apply(files["tuned.toml"])}>Apply the rule found</button>}
        <button class="quiet" onClick={() => save(`${name}.html`, files["report.html"])}>Save this report</button>
        <button class="quiet" onClick={() => saveAll(`respite-${name}.zip`, study.setup.files, files)}>Save its tables and files</button>
        {study.setup !== setup.value && <span class="tag">from before your last change</span>}
      </p>
      <Report html={files["report.html"]} />
    </>
  );
}

export function Studies() {
  const name = chosenStudy.value;
  const kind = KINDS[name];
  const study = studies.value[name];
  return (
    <div class="scrolling studies">
      <div class="several" role="group" aria-label="Study">
        {Object.entries(KINDS).map(([key, { title }]) => (
          <button key={key} aria-pressed={key === name} onClick={() => (chosenStudy.value = key)}>{title}{studies.value[key]?.job && " …"}</button>
        ))}
      </div>
      <h2>{kind.question}</h2>
      {name === "search" && <Search />}
      <p class="settings">
        <button class="primary" onClick={() => runStudy(name, orderOf(kind))}>{study?.files ? "Run again" : "Run"}</button>
        {kind.settings?.()}
        {!kind.without?.includes("metric") && (
          <label>
            Measure{" "}
            <select value={metric.value} onChange={({ currentTarget }) => (metric.value = currentTarget.value)}>
              <option value="">the usual</option>
              {CATALOGUE.metrics.map(({ name: key, summary }) => <option key={key} value={key}>{summary}</option>)}
            </select>
          </label>
        )}
        {!kind.without?.includes("trials") && (
          <label>Trials <input inputMode="numeric" placeholder="the usual" value={trials.value} onInput={({ currentTarget }) => (trials.value = currentTarget.value)} /></label>
        )}
      </p>
      {study && <Outcome name={name} study={study} />}
    </div>
  );
}
