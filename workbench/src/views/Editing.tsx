// The rule or the adventure, as a form or as text.
import { useState } from "preact/hooks";
import { AdventureForm } from "../form/AdventureForm";
import { RuleForm } from "../form/RuleForm";
import { textOf } from "../form/shape";
import { Spot } from "../form/spot";
import { RULE, SCENARIO, type Listed, type OwnFile } from "../simulator/answers";
import { placed } from "../simulator/simulator";
import { complain } from "../state/notices";
import { asText, editing, goTo } from "../state/places";
import { beginExample, edit, problems, view } from "../state/reading";
import { current } from "../state/shelf";
import { Editor } from "../text/Editor";

function Picker({ label, value, list, onPick }: { label: string; value: string; list: Listed[]; onPick: (name: string) => void }) {
  return (
    <label class="picker">
      {label}
      <select value={value} onChange={({ currentTarget }) => onPick(currentTarget.value)}>
        {!list.some(({ name }) => name === value) && <option value={value} hidden>{value || "an example…"}</option>}
        {list.map(({ name, summary }) => <option key={name} title={summary}>{name}</option>)}
      </select>
    </label>
  );
}

function Sources({ file }: { file: OwnFile }) {
  const { rules, scenarios } = CATALOGUE;
  const [example, setExample] = useState("");
  function take(scenario: string) {
    setExample(scenario);
    beginExample({ scenario }).catch(complain);
  }
  if (file === SCENARIO) return <Picker label="Start from" value={current.value?.example ? example : ""} list={scenarios} onPick={take} />;
  const [baseline] = [view.value?.scenario?.rules ?? []].flat();
  return (
    <>
      <Picker label="Start from" value={textOf(view.value?.rule?.extends)} list={rules} onPick={(rule) => void beginExample({ rule }).catch(complain)} />
      <Picker label="Against" value={typeof baseline === "string" ? baseline : "its own"} list={rules} onPick={(value) => void edit(SCENARIO, ["rules", 0], { value })} />
    </>
  );
}

function Form({ file }: { file: OwnFile }) {
  const schema = SCHEMAS[file];
  if (!view.value) return <p class="note">Reading…</p>;
  const { rule, wholeRule, scenario } = view.value;
  const written = file === RULE ? rule : scenario;
  if (!written) return <p class="note">The form will be back once the text can be read.</p>;
  if (file === SCENARIO) return <AdventureForm spot={new Spot(file, schema, { edition: view.value.edition, ...written }, written)} />;
  return <RuleForm spot={new Spot(file, schema, { ...written, ...wholeRule }, written)} />;
}

function Problems() {
  const { errors, warnings } = problems.value;
  function showLine(file: string) {
    goTo(file === RULE ? "rule" : "adventure");
    asText.value = true;
  }
  return (
    <ul class="problems" aria-live="polite" aria-label="Problems">
      {[...errors, ...warnings].map((problem) => (
        <li key={placed(problem)} class={errors.includes(problem) ? "error" : ""}>
          <button onClick={() => showLine(problem.file)}>{placed(problem)}</button>
        </li>
      ))}
    </ul>
  );
}

export function Editing() {
  const file = editing.value === "rule" ? RULE : SCENARIO;
  return (
    <>
      <div class="sources">
        <Sources file={file} />
        <span class="several" role="group" aria-label="Shown as">
          <button aria-pressed={!asText.value} onClick={() => (asText.value = false)}>Form</button>
          <button aria-pressed={asText.value} onClick={() => (asText.value = true)}>Text</button>
        </span>
      </div>
      <div class="scrolling" key={file}>{asText.value ? <Editor file={file} /> : <Form key={current.value?.id} file={file} />}</div>
      <Problems />
    </>
  );
}
