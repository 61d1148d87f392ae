// What is on the screen.
import { signal } from "@preact/signals";
import type { Creatures, Texts } from "../simulator/answers";

export type Editing = "rule" | "adventure";
export type Reading = "verdict" | "report" | "studies";

export const editing = signal<Editing>("rule");
export const reading = signal<Reading>("verdict");
/** A phone has room for one of the two. */
export const front = signal<"editing" | "reading">("reading");
export const asText = signal(false);

export type Sheet =
  | { is: "setups" | "saving" | "about" | "paste" }
  | { is: "link"; link: string }
  | { is: "creatures"; creatures: Creatures }
  | { is: "stored"; report: string; setup?: Texts };
/** What lies over the page. */
export const sheet = signal<Sheet | undefined>(undefined);

export function goTo(place: Editing | Reading) {
  if (place === "rule" || place === "adventure") editing.value = place;
  else reading.value = place;
  front.value = place === editing.value ? "editing" : "reading";
}
