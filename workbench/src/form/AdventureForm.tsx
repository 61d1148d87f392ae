// Who sets out, and what lies ahead of them.
import { RULE, SCENARIO } from "../simulator/answers";
import { sheet } from "../state/places";
import { change, setup } from "../state/shelf";
import { Card } from "./Card";
import { Field, Group, List } from "./Field";
import type { Spot } from "./spot";

const LEADING = ["party", "level", "edition"];

export function AdventureForm({ spot }: { spot: Spot }) {
  const files = Object.entries(setup.value?.files ?? {});
  const included = [spot.part("include").value ?? []].flat();
  function drop(name: string) {
    change({ files: Object.fromEntries(files.filter(([other]) => other !== name)) }, JSON.stringify(["include"]));
    if (included.includes(name)) void spot.part("include").change(included.length > 1 ? { value: included.filter((other) => other !== name) } : {}, true);
  }
  return (
    <>
      <div class="group card">{LEADING.map((key) => <Field key={key} spot={spot.part(key)} />)}</div>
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
