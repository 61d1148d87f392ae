// What the page has to say of something just done.
import { signal } from "@preact/signals";
import { Dismissal } from "../simulator/simulator";

export const notice = signal<{ text: string; bad: boolean } | undefined>(undefined);
let fading = 0;

export function say(text: string) {
  notice.value = { text, bad: false };
  clearTimeout(fading);
  fading = window.setTimeout(() => (notice.value = undefined), 6000);
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** It stays until it is dismissed. */
export function complain(error: unknown) {
  if (error instanceof Dismissal) return;
  clearTimeout(fading);
  notice.value = { text: messageOf(error), bad: true };
}
