// Creatures from elsewhere, and what was made of them.
import { useState } from "preact/hooks";
import { partOf } from "../form/shape";
import { SCENARIO, type Creatures } from "../simulator/answers";
import { include, openFiles } from "../state/files";
import { complain, messageOf, say } from "../state/notices";
import { goTo, sheet } from "../state/places";
import { edit, view } from "../state/reading";

const MOST_LISTED = 100;

export function chooseFiles() {
  document.getElementById("chooser")?.click();
}

export function Paste() {
  const [text, setText] = useState("");
  const [trouble, setTrouble] = useState("");
  const read = () => openFiles([new File([text], "pasted")]).catch((error: unknown) => setTrouble(messageOf(error)));
  return (
    <>
      <textarea aria-label="Stat block" rows={12} placeholder="Paste a stat block from a book, a page, Homebrewery or 5etools." value={text} onInput={({ currentTarget }) => setText(currentTarget.value)} />
      {trouble && <p class="warning" role="alert">{trouble}</p>}
      <p class="actions">
        <button class="primary" disabled={text.trim() === ""} onClick={() => void read()}>Read it</button>
        <button onClick={chooseFiles}>Choose a file</button>
        <span class="note">You can also drop files anywhere on the page.</span>
      </p>
    </>
  );
}

export function Imported({ creatures }: { creatures: Creatures }) {
  const { understood, notes, leftOut } = creatures;
  const [foe] = understood;
  const stages = [view.value?.scenario?.stage ?? []].flat();
  const stage = stages.findIndex((each) => Array.isArray(partOf(each, "steps")));

  async function add(fight: boolean) {
    await include(creatures);
    const steps = [partOf(stages[stage], "steps") ?? []].flat();
    if (fight) await edit(SCENARIO, ["stage", stage, "steps", steps.length], { value: { fight: `1 ${foe.name}` } });
    sheet.value = undefined;
    goTo("adventure");
    say(fight ? `Each day now ends with a fight against ${foe.name}.` : "Added. Party members have joined, and any fight can name the monsters.");
  }

  const problems = [...leftOut, ...notes];
  return (
    <>
      <h3>Understood</h3>
      {understood.slice(0, MOST_LISTED).map(({ name, text }, index) => (
        <details key={index} open={understood.length === 1}><summary>{name}</summary><pre>{text}</pre></details>
      ))}
      {understood.length > MOST_LISTED && <p class="note">And {understood.length - MOST_LISTED} more.</p>}
      <h3>Not understood, and so not played</h3>
      <ul id="not-understood">
        {problems.slice(0, MOST_LISTED).map(({ message }, index) => <li key={index}>{message}</li>)}
        {problems.length > MOST_LISTED && <li>And {problems.length - MOST_LISTED} more, which the file lists once it is added.</li>}
        {problems.length === 0 && <li>Nothing.</li>}
      </ul>
      <p class="actions">
        <button class="primary" onClick={() => void add(false).catch(complain)}>Add to the adventure</button>
        {understood.length === 1 && foe.isMonster && stage >= 0 && <button onClick={() => void add(true).catch(complain)}>Add, and fight it each day</button>}
      </p>
    </>
  );
}
