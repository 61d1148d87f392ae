// Ways to add to a table.
import { useId, useState } from "preact/hooks";
import { titleOf } from "./shape";
import type { Spot } from "./spot";

/** The control appears once the simulator has written the change. */
export function focusOn(id: string, tries = 20) {
  const control = document.getElementById(id);
  if (control) control.focus();
  else if (tries > 0) setTimeout(() => focusOn(id, tries - 1), 30);
}

export const described = (spot: Spot, keys: string[]) => keys.map((key): Offer => [key, [titleOf(key), spot.part(key).shape.description].filter(Boolean).join(" — ")]);

export type Offer = [key: string, label: string];

/** Arrow keys walk a closed menu choice by choice, so from a keyboard it waits for Enter. */
export function Adder({ id, offers, label, onAdd }: { id: string; offers: Offer[]; label: string; onAdd: (key: string) => void }) {
  const [walking, setWalking] = useState(false);
  if (offers.length === 0) return null;
  function take(menu: HTMLSelectElement) {
    if (menu.value !== "") onAdd(menu.value);
    menu.value = "";
  }
  return (
    <select
      class="adder"
      id={`${id}:add`}
      aria-label={label}
      onKeyDown={({ key, currentTarget }) => (key === "Enter" && currentTarget.value !== "" ? take(currentTarget) : setWalking(key !== "Enter" && key !== " "))}
      onKeyUp={() => setWalking(false)}
      onBlur={({ currentTarget }) => (currentTarget.value = "")}
      onChange={({ currentTarget }) => walking || take(currentTarget)}
    >
      <option value="">+ {label}</option>
      {offers.map(([key, text]) => <option key={key} value={key}>{text}</option>)}
    </select>
  );
}

/** For a table whose keys the designer names. */
export function Namer({ label, offers = [], onAdd }: { label: string; offers?: string[]; onAdd: (name: string) => void }) {
  const [name, setName] = useState("");
  const list = useId();
  function submit(event: Event) {
    event.preventDefault();
    if (name.trim() !== "") onAdd(name.trim());
    setName("");
  }
  return (
    <form class="namer" onSubmit={submit}>
      <input aria-label={label} placeholder={`+ ${label}`} list={list} autocapitalize="off" value={name} onInput={({ currentTarget }) => setName(currentTarget.value)} />
      <datalist id={list}>{offers.map((offer) => <option key={offer} value={offer} />)}</datalist>
      {name !== "" && <button>Add</button>}
    </form>
  );
}
