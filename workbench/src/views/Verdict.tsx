// The plain run, as it comes in.
import { Typed } from "../form/Typed";
import { complain } from "../state/notices";
import { goTo } from "../state/places";
import { change, setup } from "../state/shelf";
import { chosenStudy, replayed, runStudy } from "../state/studies";
import { before, play, results, shown, status, stop } from "../state/verdict";
import { Drawn } from "./Drawn";
import { Measures } from "./Measures";
import { Report } from "./Report";

const TRIALS: Record<string, string | undefined> = { typical: "a typical one", worst: "the worst", "only-variant": "one that only your rule makes deadly" };
export const trialName = (kind: string) => TRIALS[kind] ?? kind;

function Headway() {
  const now = status.value;
  const fresh = shown.value?.setup === setup.value;
  const trials = `${fresh ? shown.value?.glance.trials.toLocaleString("en") : 0} expeditions under each rule`;
  if (now.is === "refused") return <p class="warning" role="alert" id="headway" data-is={now.is}>This cannot be played yet: {now.why.split("\n")[0]}</p>;
  if (now.is === "failed") return <p class="warning" role="alert" id="headway" data-is={now.is}>{now.why} <button onClick={play}>Try again</button></p>;
  return (
    <p class="headway" id="headway" data-is={now.is}>
      <span>{trials}</span>
      {now.is === "playing" && <progress value={now.done} aria-label="Trials played" />}
      {now.is === "playing" && <button class="quiet" onClick={stop}>Stop</button>}
      {now.is === "done" && (!fresh || Number(shown.value?.glance.trials) < Number(setup.value?.trials)) && <button class="quiet" onClick={play}>Play them all</button>}
    </p>
  );
}

function Setting({ name, label }: { name: "seed" | "trials"; label: string }) {
  function commit(text: string) {
    try {
      change({ [name]: text }, name);
    } catch (error) {
      complain(error);
    }
  }
  return <label>{label} <Typed id={name} text={setup.value?.[name] ?? ""} onCommit={commit} /></label>;
}

function replay(trial: string) {
  replayed.value = trial;
  chosenStudy.value = "replay";
  runStudy("replay", { command: "replay", options: { trial: [trial] } });
  goTo("studies");
}

function Figures() {
  if (!shown.value) return null;
  const { glance } = shown.value;
  const [headline, ...findings] = glance.findings;
  return (
    <div id="figures" class={shown.value.setup === setup.value ? "" : "stale"}>
      <p class="subtitle">{[glance.title, ...glance.played.slice(0, 2).map(({ name, value }) => `${name}: ${value}`)].join(" · ")}</p>
      {glance.findings.length > 0 && <p id="headline"><strong>{headline.claim}</strong></p>}
      {glance.warnings.map((warning) => <p key={warning} class="warning">{warning}</p>)}
      <Measures glance={glance} before={before.value} />
      <p class="note">Brackets and whiskers hold 95% intervals. A difference is in bold when its interval excludes 0.</p>
      {glance.figures.toReversed().map(({ id, title, caption }) => (
        <figure key={id}>
          <figcaption><h3>{title}</h3><p>{caption}</p></figcaption>
          <Drawn chart={glance.charts[id]} rules={glance.rules} />
        </figure>
      ))}
      <ul class="findings">{findings.map(({ claim, evidence }) => <li key={claim}><strong>{claim}</strong> {evidence}</li>)}</ul>
      <p class="replays">
        Read an expedition, roll by roll:
        {glance.worthReading.map(({ name, value }) => <button key={name} class="quiet" onClick={() => replay(value)}>{trialName(name)}</button>)}
      </p>
    </div>
  );
}

export function Verdict() {
  return (
    <>
      <Headway />
      <div class="scrolling">
        <Figures />
        <p class="settings"><Setting name="trials" label="Expeditions" /> <Setting name="seed" label="Seed" /></p>
      </div>
    </>
  );
}

export function FullReport() {
  const report = results.value?.["report.html"];
  return report === undefined ? <><Headway /><p class="note">The report is written when the run ends, or when you stop it.</p></> : <Report html={report} />;
}

/** For a phone, where the figures are out of sight while the rule is changed. */
export function Glimpse() {
  const glance = shown.value?.glance;
  const lost = (of = glance) => of?.measures.find(({ name }) => name === "lost");
  const [now, then] = [lost(), before.value && lost(before.value)];
  return (
    <button class={`glimpse${shown.value?.setup === setup.value ? "" : " stale"}`} onClick={() => goTo("verdict")}>
      <b>{glance?.findings.at(0)?.claim}</b>
      {now?.difference && `${now.label}: ${now.difference.text} ${now.difference.aside}${then?.difference ? `; before, ${then.difference.text}` : ""}`}
    </button>
  );
}
