// The leading measures under each rule set, with the difference beside what it was before the last change.
import type { Figure, Glance } from "../simulator/answers";

function Cell({ figure, label, kind = "" }: { figure?: Figure | null; label: string; kind?: string }) {
  return (
    <td class={`figures ${kind}`} data-label={label}>
      {figure && (figure.clear ? <b>{figure.text}</b> : <span>{figure.text}</span>)} <small>{figure?.aside}</small>
    </td>
  );
}

/** Both intervals about a line at 0. The scale is coarse, so that it holds still while they narrow. */
function Whiskers({ now, before }: { now: Figure; before?: Figure | null }) {
  const figures = before ? [now, before] : [now];
  const farthest = Math.max(...figures.flatMap(({ low, high }) => [-low, high]), 1e-9);
  const reach = 2 ** Math.ceil(Math.log2(farthest));
  const at = (value: number) => `${50 + (48 * value) / reach}%`;
  return (
    <div class="whiskers" aria-hidden="true">
      {figures.map(({ value, low, high }, index) => (
        <div key={index} class={index === 0 ? "now" : "then"}>
          <i style={{ left: at(low), right: at(-high) }} />
          <b style={{ left: at(value) }} />
        </div>
      ))}
    </div>
  );
}

export function Measures({ glance, before }: { glance: Glance; before?: Glance }) {
  const [baseline, variant = baseline] = glance.rules;
  return (
    <table class="measures">
      <thead>
        <tr>
          <td />
          <th scope="col" class="figures">{baseline}</th>
          <th scope="col" class="figures">{variant}</th>
          <th scope="col" class="figures">Difference</th>
          {before && <th scope="col" class="figures" title="The difference before your last change">Before</th>}
          <td />
        </tr>
      </thead>
      <tbody>
        {glance.measures.map((measure) => {
          const then = before?.measures.find(({ name }) => name === measure.name)?.difference;
          return (
            <tr key={measure.name} id={`measure-${measure.name}`}>
              <th scope="row" title={measure.meaning}>{measure.label}</th>
              <Cell figure={measure.baseline} label={baseline} />
              <Cell figure={measure.variant} label={variant} />
              <Cell figure={measure.difference} label="Difference" kind="now" />
              {before && <Cell figure={then} label="Before" kind="then" />}
              <td>{measure.difference && <Whiskers now={measure.difference} before={then} />}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
