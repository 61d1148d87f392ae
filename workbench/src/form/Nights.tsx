// The distribution of rest quality, as a picture whose bars can be moved.
import { useEffect, useState } from "preact/hooks";
import type { Questions } from "../simulator/answers";
import { desk } from "../simulator/simulator";
import { view } from "../state/reading";
import { setup } from "../state/shelf";
import { Group, qualities } from "./Field";
import { isTable, textOf, titleOf } from "./shape";
import type { Spot } from "./spot";

const percent = (share: number) => `${share > 0 && share < 0.005 ? "<1" : Math.round(100 * share)}%`;

export function Nights({ spot }: { spot: Spot }) {
  const { value } = spot;
  const [mix, setMix] = useState<Questions["nights"][1]>();
  const [detailed, setDetailed] = useState(false);
  const [dragged, setDragged] = useState<number[]>();
  const quality = value ?? view.value?.scenario?.quality ?? "modest";
  useEffect(() => {
    // What is wrong with it is said where the scenario is checked.
    void desk.ask("nights", { quality }, { files: setup.value?.files }).catch(() => undefined).then((answer) => (setMix(answer), setDragged(undefined)));
  }, [JSON.stringify(quality)]);

  const names = qualities();
  const byWeights = isTable(value) && Object.keys(value).every((key) => names.includes(key));
  const movable = !detailed && (byWeights || names.includes(textOf(quality)));
  const [night, ...factors] = mix?.rows ?? [];
  const shares = dragged ?? mix?.rows[0].shares ?? [];
  const weighted = (all: number[]) => Object.fromEntries(names.flatMap((name, i) => (all[i] >= 0.005 ? [[name, Math.round(100 * all[i])]] : [])));

  /** The other bars give way, in proportion. */
  function withShare(index: number, share: number) {
    const others = 1 - night.shares[index];
    const neighbour = index === 0 ? 1 : index - 1;
    return night.shares.map((old, i) => (i === index ? share : (1 - share) * (others > 1e-6 ? old / others : Number(i === neighbour))));
  }

  function choose(choice: string) {
    setDetailed(choice === ":detail");
    if (choice === ":weights") spot.set(weighted(mix ? shares : names.map(() => 0.1)));
    else if (choice !== ":detail") spot.set(choice);
    else if (!isTable(value)) spot.set(Array.isArray(value) ? { sequence: value } : names.includes(textOf(quality)) ? { [textOf(quality)]: 1 } : { extends: quality });
  }

  const chosen = byWeights && !detailed ? ":weights" : typeof quality === "object" ? ":detail" : textOf(quality);
  return (
    <div class="nights">
      <select id={spot.id} value={chosen} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        <option value=":weights">A mix of my own</option>
        {[...new Set([...spot.hints, ...(chosen.startsWith(":") ? [] : [chosen])])].map((name) => (
          <option key={name} value={name}>{names.includes(name) ? `Always ${name}` : titleOf(name)}</option>
        ))}
        <option value=":detail">In detail: food, shelter, runs of nights</option>
      </select>
      {mix && (
        <div class="bars" role="group" aria-label="Share of nights of each quality">
          {names.map((name, i) => (
            <label key={name}>
              <span>{titleOf(name)}</span>
              <span class="track" style={{ "--share": shares[i] }}>
                {movable && (
                  <input
                    type="range"
                    min={0}
                    max={100}
                    step={5}
                    aria-label={`Share of ${name} nights`}
                    value={Math.round(100 * shares[i])}
                    onInput={({ currentTarget }) => setDragged(withShare(i, currentTarget.valueAsNumber / 100))}
                    onChange={({ currentTarget }) => spot.set(weighted(withShare(i, currentTarget.valueAsNumber / 100)))}
                  />
                )}
              </span>
              <output>{percent(shares[i])}</output>
            </label>
          ))}
        </div>
      )}
      {factors.map(({ name, shares: own }) => (
        <p key={name} class="help">{titleOf(name)}: {names.flatMap((each, i) => (own[i] > 0 ? `${percent(own[i])} ${each}` : [])).join(", ")}</p>
      ))}
      {mix && factors.length > 0 && <p class="help">The bars are for a wounded party in the long run{mix.partyHelps && ", before its spells, kits and skill"}.</p>}
      {chosen === ":detail" && isTable(value) && <Group spot={spot} />}
    </div>
  );
}
