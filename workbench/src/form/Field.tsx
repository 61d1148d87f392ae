// A key and its value, whatever shape that has. Nothing here knows any one key.
import { useState } from "preact/hooks";
import { RULE, SCENARIO } from "../simulator/answers";
import { view } from "../state/reading";
import { Adder, described, focusOn, Namer } from "./Adders";
import { Card } from "./Card";
import { Control, isFlag } from "./Control";
import { Nights } from "./Nights";
import { isOnlyTables, isPlain, isTable, sameKey, textOf, titleOf } from "./shape";
import type { Spot } from "./spot";

const LONG_TEXT = 24;
/** Shown even where they are not written. */
const USUAL_KEYS: Record<string, string[] | undefined> = { "scenario.stage": ["days", "quality"] };

export const qualities = () => view.value?.hints.qualities ?? [];
const isByQuality = ({ shape }: Spot) => shape.keys.some(([key]) => key === "otherwise") && shape.keys.some(([key]) => qualities().includes(key));

export function Remove({ spot, name }: { spot: Spot; name: string }) {
  if (spot.written === undefined) return <span class="remove" />;
  const label = spot.file === RULE ? `Undo the change to ${name}` : `Remove ${name}`;
  return <button class="remove" title={label} aria-label={label} onClick={() => spot.takeOut()}>{spot.file === RULE ? "↺" : "×"}</button>;
}

export function Help({ spot }: { spot: Spot }) {
  return <p class={spot.error ? "help error" : "help"} id={`${spot.id}:help`}>{spot.error ?? spot.shape.description}</p>;
}

function ByQuality({ spot }: { spot: Spot }) {
  const otherwise = spot.part("otherwise").value;
  return (
    <div class="by-quality">
      {qualities().map((quality) => {
        const part = spot.part(quality);
        return (
          <label key={quality} class={part.written === undefined ? "" : "own"}>
            {titleOf(quality)}
            <Control spot={part} label={`${titleOf(spot.key)}, ${quality}`} placeholder={textOf(otherwise)} />
            {part.error && <Help spot={part} />}
          </label>
        );
      })}
      <button class="quiet" onClick={() => spot.set(spot.part("modest").value ?? otherwise ?? 0)}>Make it the same for all</button>
    </div>
  );
}

/** How a lone word is written out in full: under the key of the table that takes the same choices. */
function inDetail(spot: Spot) {
  const { value, shape } = spot;
  if (isByQuality(spot)) return { label: "By quality", value: { otherwise: value ?? 0 } };
  if (spot.id === "scenario.party" && view.value?.members) return { label: "Member by member", value: view.value.members };
  const key = shape.keys.find(([name]) => value !== undefined && spot.part(name).shape.choices.includes(value))?.[0];
  if (key !== undefined) return { label: "In detail", value: { [key]: value ?? null } };
  return isFlag(spot) && value === true && shape.keys.length > 0 ? { label: "In detail", value: {} } : undefined;
}

export function Field({ spot, name = titleOf(spot.key) }: { spot: Spot; name?: string }) {
  const { value, shape } = spot;
  const asNights = spot.file === SCENARIO && sameKey(spot.key, "quality");
  const asList = Array.isArray(value) ? !value.every(isPlain) || (value.length === 0 && isOnlyTables(shape)) : value === undefined && isOnlyTables(shape) && shape.item;
  const asTable = isTable(value) || (value === undefined && isOnlyTables(shape));
  const wide = asNights || asList || asTable;
  const detail = wide ? undefined : inDetail(spot);
  return (
    <div class={`field${wide || textOf(value).length > LONG_TEXT ? " whole" : ""}${spot.file === RULE && spot.written !== undefined ? " own" : ""}`}>
      <label for={spot.id}>{name}</label>
      {!wide && (
        <div class="control">
          <Control spot={spot} />
          {detail && <button class="quiet" onClick={() => spot.set(detail.value)}>{detail.label}</button>}
        </div>
      )}
      <Remove spot={spot} name={name} />
      <Help spot={spot} />
      {asNights ? <Nights spot={spot} /> : asList ? <List spot={spot} /> : asTable && (isByQuality(spot) ? <ByQuality spot={spot} /> : <Group spot={spot} />)}
    </div>
  );
}

/** The keys of a table that are written, and a way to add the others. */
export function Group({ spot, usual, except = [] }: { spot: Spot; usual?: string[]; except?: string[] }) {
  const [added, setAdded] = useState<string[]>([]);
  const { shape, value } = spot;
  const always = usual ?? USUAL_KEYS[spot.id.replace(/\.\d+/g, "")] ?? [];
  const written = Object.keys(isTable(value) ? value : {});
  const place = (key: string) => (always.includes(key) ? always.indexOf(key) - always.length : shape.keys.findIndex(([name]) => sameKey(name, key)));
  const keys = [...written, ...always, ...shape.required, ...added]
    .filter((key, index, all) => all.findIndex((other) => sameKey(other, key)) === index && !except.includes(key))
    .sort((a, b) => place(a) - place(b));
  const unused = shape.keys.flatMap(([key]) => ([...keys, ...except].some((other) => sameKey(other, key)) || key.startsWith("$") ? [] : key));

  function add(key: string) {
    const part = spot.part(key);
    if (isFlag(part)) part.set(true);
    else setAdded([...added, key]);
    focusOn(part.id);
  }

  return (
    <div class="group">
      {keys.map((key) => <Field key={key} spot={spot.part(key)} name={shape.keys.length > 0 ? titleOf(key) : key} />)}
      {shape.keys.length > 0 ? <Adder id={spot.id} offers={described(spot, unused)} label="Add a setting" onAdd={add} /> : <Namer label={`Add to ${spot.key}`} offers={spot.hints} onAdd={add} />}
    </div>
  );
}

/** A line that tells one item of a list from the next. */
function summaryOf({ value }: Spot) {
  const parts = Object.entries(isTable(value) ? value : {}).filter(([, part]) => isPlain(part) || (Array.isArray(part) && part.every(isPlain)));
  return parts.map(([key, part]) => (key === "name" || key === "class" ? textOf(part) : `${titleOf(key)}: ${textOf(part)}`)).join(" · ");
}

export function List({ spot, open = false }: { spot: Spot; open?: boolean }) {
  const items = [spot.value ?? []].flat();
  const [newest, setNewest] = useState(-1);
  const next = spot.part(items.length);
  const noun = spot.key === "party" ? "member" : spot.key.replace(/s$/, "");
  const firstKeys = view.value?.hints[`new ${noun}`] ?? next.shape.keys.map(([key]) => key);
  const moved = (from: number, to: number) => spot.set(items.with(from, items[to]).with(to, items[from]));

  function add(key: string) {
    const part = next.part(key);
    const usual = part.hints.at(0) ?? part.shape.examples.at(0) ?? part.shape.choices.at(0) ?? (isFlag(part) || (part.shape.types.has("integer") ? 1 : undefined));
    next.set(usual === undefined ? {} : { [key]: usual });
    setNewest(items.length);
    focusOn(part.id);
  }

  return (
    <div class="list">
      {items.map((value, index) => {
        const item = spot.part(index);
        const name = `${noun} ${index + 1}`;
        if (!isTable(value)) return <Field key={index} spot={item} name={titleOf(name)} />;
        return (
          <Card key={index} spot={item} title={open ? titleOf(name) : summaryOf(item) || titleOf(name)} open={(open && index === 0) || index === newest}>
            <Group spot={item} />
            <div class="actions">
              {index > 0 && <button class="quiet" onClick={() => moved(index, index - 1)}>Move up</button>}
              {index < items.length - 1 && <button class="quiet" onClick={() => moved(index, index + 1)}>Move down</button>}
              <button class="quiet" onClick={() => spot.set(items.toSpliced(index, 0, value))}>Copy</button>
              <button class="quiet" onClick={() => spot.set(items.toSpliced(index, 1))}>Remove {name}</button>
            </div>
          </Card>
        );
      })}
      {firstKeys.length === 1 ? (
        <button class="adder" onClick={() => add(firstKeys[0])}>+ Add a {noun}</button>
      ) : (
        <Adder id={spot.id} offers={described(next, firstKeys)} label={`Add a ${noun}`} onAdd={add} />
      )}
    </div>
  );
}
