// The control for one plain value, or for a list of them.
import type { Change, Value } from "../simulator/answers";
import { textOf, titleOf, type Shape } from "./shape";
import type { Spot } from "./spot";
import { Typed } from "./Typed";

const FEW_CHOICES = 8;

const isOnly = ({ types }: Shape, type: string) => types.size === 1 && types.has(type);
export const isFlag = ({ shape, value }: Spot) => isOnly(shape, "boolean") || (typeof value === "boolean" && shape.types.has("boolean") && !shape.types.has("string"));

function changeFor({ shape, value }: Spot, typed: string): Change {
  if (typed === "") return {};
  if (isOnly(shape, "string")) return { value: typed };
  const isList = Array.isArray(value) && typed.includes(",") && !/^[[{]/.test(typed);
  return isList ? { value: typed.split(",").flatMap((part) => part.trim() || []).map((part) => (/^-?\d{1,9}$/.test(part) ? Number(part) : part)) } : { typed };
}

function Several({ spot }: { spot: Spot }) {
  const chosen = textOf(spot.value).split(",").map((word) => word.trim());
  const toggled = (choice: Value) => spot.shape.choices.filter((each) => chosen.includes(textOf(each)) !== (each === choice));
  return (
    <span class="several" role="group" id={spot.id} aria-label={titleOf(spot.key)}>
      {spot.shape.choices.map((choice) => (
        <button key={choice} aria-pressed={chosen.includes(textOf(choice))} onClick={() => spot.set(toggled(choice))}>
          {textOf(choice)}
        </button>
      ))}
    </span>
  );
}

export function Control({ spot, label, placeholder }: { spot: Spot; label?: string; placeholder?: string }) {
  const { shape, value, id } = spot;
  const common = { id, "aria-label": label, "aria-invalid": spot.error !== undefined, "aria-describedby": `${id}:help` };
  if (isFlag(spot)) return <input {...common} type="checkbox" checked={value === true} onChange={({ currentTarget }) => spot.set(currentTarget.checked)} />;
  if (shape.takesCommas && shape.choices.length > 0 && shape.choices.length <= FEW_CHOICES) return <Several spot={spot} />;

  const text = textOf(value);
  const choices = shape.choices.map(textOf);
  if (choices.length > 0 && [...shape.types].every((type) => type === "object")) {
    return (
      <select {...common} value={text} onChange={({ currentTarget }) => spot.set(shape.choices[choices.indexOf(currentTarget.value)])}>
        {!choices.includes(text) && <option value={text} hidden>{text || "default"}</option>}
        {choices.map((choice) => <option key={choice}>{choice}</option>)}
      </select>
    );
  }
  const offers = [...new Set([...choices, ...shape.examples, ...spot.hints])];
  return <Typed {...common} text={text} offers={offers} placeholder={placeholder} onCommit={(typed) => spot.change(changeFor(spot, typed), true)} />;
}
