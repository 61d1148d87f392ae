// Who sets out, and what lies ahead of them.
import { RULE, SCENARIO, type Value } from "../simulator/answers";
import { sheet } from "../state/places";
import { edit, view } from "../state/reading";
import { change, setup } from "../state/shelf";
import { Card } from "./Card";
import { Field, Group, List } from "./Field";
import { textOf } from "./shape";
import type { Spot } from "./spot";

const LEADING = ["party", "level", "edition"];

/** A built-in rule set's form for the scenario's edition, if it has another. */
function twinOf(name: Value | undefined) {
  const twin = textOf(name).replace(/(-2024)?$/, view.value?.edition === 2024 ? "-2024" : "");
  return twin !== name && CATALOGUE.rules.some((each) => each.name === twin) ? twin : undefined;
}

function Twins({ spot }: { spot: Spot }) {
  const baseline = spot.part("rules").part(0);
  const twins = [twinOf(baseline.value), twinOf(view.value?.rule?.extends)];
  function take() {
    if (twins[0]) baseline.set(twins[0]);
    if (twins[1]) void edit(RULE, ["extends"], { value: twins[1] });
  }
  return twins.some(Boolean) ? <button class="quiet" onClick={take}>The rules are another edition's. Use {twins.filter(Boolean).join(" and ")}</button> : null;
}

export function AdventureForm({ spot }: { spot: Spot }) {
  const files = Object.entries(setup.value?.files ?? {});
  const included = [spot.part("include").value ?? []].flat();
  function drop(name: string) {
    change({ files: Object.fromEntries(files.filter(([other]) => other !== name)) }, JSON.stringify(["include"]));
    if (included.includes(name)) void spot.part("include").change(included.length > 1 ? { value: included.filter((other) => other !== name) } : {}, true);
  }
  return (
    <>
      <div class="group card">
        {LEADING.map((key) => <Field key={key} spot={spot.part(key)} />)}
        <Twins spot={spot} />
      </div>
      <List spot={spot.part("stage")} open />
      <h2>Your own creatures and files</h2>
      {files.map(([name]) => name !== RULE && name !== SCENARIO && (
        <p key={name} class="file"><code>{name}</code> <button class="quiet" onClick={() => drop(name)}>Remove</button></p>
      ))}
      <button onClick={() => (sheet.value = { is: "paste" })}>Paste a stat block, or import a file</button>
      <h2>Finer points</h2>
      <Card spot={spot} title="Tactics, encounters and the rest" says="How each side decides, how fights are drawn, and what happens afterwards.">
        <Group spot={spot} usual={["name"]} except={[...LEADING, "stage", "rules"]} />
      </Card>
    </>
  );
}
