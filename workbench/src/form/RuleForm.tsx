// The rule, part by part, each under what it says in plain English.
import { useState } from "preact/hooks";
import { view } from "../state/reading";
import { focusOn, Namer } from "./Adders";
import { Card } from "./Card";
import { Group } from "./Field";
import { isOnlyTables, isTable, titleOf } from "./shape";
import type { Spot } from "./spot";

/** These come first, and the schema's other tables follow in its order. */
const LEADING = ["rests", "dying", "triggers", "counters"];

function Part({ spot, title, open, onGone }: { spot: Spot; title: string; open?: boolean; onGone?: () => void }) {
  const english = Object.entries(view.value?.english ?? {}).find(([path]) => path === spot.route.join("."))?.[1];
  const off = spot.written === false;
  const absent = spot.shape.canBeOff && spot.value === undefined ? "Not in this rule. " : "";
  const remove = () => (onGone?.(), spot.value === undefined || spot.set(false));
  return (
    <Card spot={spot} title={title} says={off ? "Taken away." : (english ?? `${absent}${spot.shape.description}`)} open={open}>
      {!off && <Group spot={spot} />}
      <div class="actions">
        {spot.written !== undefined && <button class="quiet" onClick={() => (onGone?.(), spot.takeOut())}>{off ? "Bring it back" : "Undo all changes to it"}</button>}
        {spot.shape.canBeOff && !off && (spot.value !== undefined || onGone) && <button class="quiet" onClick={remove}>Take it away</button>}
      </div>
    </Card>
  );
}

/** Rests, triggers or counters. */
function Named({ spot }: { spot: Spot }) {
  const [added, setAdded] = useState<string[]>([]);
  const names = new Set([...[spot.value, spot.written].flatMap((table) => Object.keys(isTable(table) ? table : {})), ...added]);
  const one = spot.key.replace(/s$/, "");
  function add(name: string) {
    const part = spot.part(name);
    setAdded([...added, name]);
    if (part.shape.required.length === 0 && part.value === undefined && one !== "rest") part.set({});
    focusOn(part.part(part.shape.required.at(0) ?? part.shape.keys[0][0]).id);
  }
  return (
    <>
      {[...names].map((name) => (
        <Part
          key={name}
          spot={spot.part(name)}
          title={one === "rest" ? `${titleOf(name)} rest` : `${titleOf(one)}: ${name}`}
          open={added.includes(name)}
          onGone={() => setAdded(added.filter((other) => other !== name))}
        />
      ))}
      <Namer label={`Name a new ${one}`} onAdd={add} />
    </>
  );
}

export function RuleForm({ spot }: { spot: Spot }) {
  const tables = [...new Set([...LEADING, ...spot.shape.keys.map(([key]) => key)])].filter((key) => isOnlyTables(spot.part(key).shape));
  const part = (key: string) => (spot.part(key).shape.others ? <Named key={key} spot={spot.part(key)} /> : <Part key={key} spot={spot.part(key)} title={titleOf(key)} />);
  return (
    <>
      {tables.filter((key) => LEADING.includes(key)).map(part)}
      <h2>Finer points</h2>
      {tables.filter((key) => !LEADING.includes(key)).map(part)}
      <Card spot={spot} title="Name and sources" says="What it is called in the results, and what it builds on.">
        <Group spot={spot} usual={["name", "summary", "extends"]} except={tables} />
      </Card>
    </>
  );
}
