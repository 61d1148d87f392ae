// What the search may change, and what it is after.
import { signal } from "@preact/signals";
import { Adder, type Offer } from "../form/Adders";
import { isTable, textOf, titleOf } from "../form/shape";
import type { Value } from "../simulator/answers";
import { view } from "../state/reading";
import { shown } from "../state/verdict";

/** The values to try, by the setting's path in the rule. */
const settings = signal<[path: string, values: string][]>([["dying.scar_per_failure", "0..10"], ["dying.scar_from_leftover", "0.0..1.0"]]);
const goals = signal<string | undefined>(undefined);

const ruleNames = () => shown.value?.glance.rules ?? ["standard", "variant"];
const goalsText = () => goals.value ?? `lost within 2% of ${ruleNames()[0]}\nleast change`;

export const searchOptions = () => ({
  vary: settings.value.map(([path, values]) => `${ruleNames()[1]}.${path}=${values}`),
  goal: goalsText().split("\n").flatMap((goal) => goal.trim() || []),
});

function leavesOf(value: Value, path: string[] = []): [string, Value][] {
  if (isTable(value)) return Object.entries(value).flatMap(([key, part]) => leavesOf(part, [...path, key]));
  return path.length > 1 && !Array.isArray(value) ? [[path.join("."), value]] : [];
}

function rangeAround(value: Value | undefined) {
  if (typeof value === "boolean") return "false,true";
  if (typeof value === "number") return Number.isInteger(value) ? `0..${Math.max(2 * value, 4)}` : `0.0..${2 * value}`;
  return textOf(value).endsWith("%") ? "0.0..1.0" : `${textOf(value)},`;
}

const nameOf = (path: string) => path.split(".").map(titleOf).join(" › ");

export function Search() {
  const leaves = new Map(leavesOf(view.value?.wholeRule ?? null));
  const list = settings.value;
  const others = [...leaves].filter(([path]) => list.every(([other]) => other !== path)).map(([path, value]): Offer => [path, `${nameOf(path)}: ${textOf(value)}`]);
  return (
    <div class="search">
      <fieldset>
        <legend>It may change</legend>
        {list.map(([path, values], index) => (
          <div key={path}>
            <label for={`vary-${path}`}>{nameOf(path)}</label>
            <input id={`vary-${path}`} value={values} onInput={({ currentTarget }) => (settings.value = list.with(index, [path, currentTarget.value]))} />
            <button class="remove" aria-label={`Leave ${nameOf(path)} alone`} onClick={() => (settings.value = list.toSpliced(index, 1))}>×</button>
          </div>
        ))}
        <Adder id="vary" offers={others} label="Add a setting" onAdd={(path) => (settings.value = [...list, [path, rangeAround(leaves.get(path))]])} />
        <p class="help">A range such as 0..10, or values with commas between them.</p>
      </fieldset>
      <fieldset>
        <legend>Goals, the weightiest first</legend>
        <textarea aria-label="Goals" rows={3} spellcheck={false} value={goalsText()} onInput={({ currentTarget }) => (goals.value = currentTarget.value)} />
        <details class="help">
          <summary>How to put a goal</summary>
          <p>“lost at most 5%”; “most progress”; “deaths per 100 fights within 1 of standard at levels 3, 7 and 13”; “widest gap in progress between quality poor and wealthy”.</p>
          <p>The measures: {CATALOGUE.metrics.map(({ name }) => name.replaceAll("_", " ")).join(", ")}.</p>
        </details>
      </fieldset>
    </div>
  );
}
