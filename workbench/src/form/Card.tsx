import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { RULE } from "../simulator/answers";
import { problems } from "../state/reading";
import type { Spot } from "./spot";

interface Props {
  spot: Spot;
  title: string;
  /** In plain English. */
  says?: string;
  open?: boolean;
  children: ComponentChildren;
}

/** A part that unfolds. What is folded is not made, since a scenario may have thousands of steps. */
export function Card({ spot, title, says, open = false, children }: Props) {
  const [unfolded, setUnfolded] = useState(open);
  useEffect(() => void (open && setUnfolded(true)), [open]);
  const part = spot.route.length > 0;
  const faulty = part && problems.value.errors.some(({ file, route }) => file === spot.file && spot.route.every((step, i) => route?.[i] === step));
  return (
    <details class="card" id={`${spot.id}:card`} open={unfolded} onToggle={({ currentTarget }) => setUnfolded(currentTarget.open)}>
      <summary>
        <b>{title}</b>
        {part && spot.file === RULE && spot.written !== undefined && <span class="tag">changed</span>}
        {faulty && <span class="tag error">needs a look</span>}
        {says && <span class="says">{says}</span>}
      </summary>
      {unfolded && spot.error && <p class="help error">{spot.error}</p>}
      {unfolded && children}
    </details>
  );
}
