import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { InputHTMLAttributes } from "preact";
import { jumps } from "../state/shelf";

interface Props extends Pick<InputHTMLAttributes, "aria-label" | "aria-describedby" | "aria-invalid" | "placeholder"> {
  id: string;
  text: string;
  offers?: string[];
  onCommit: (text: string) => unknown;
}

/** A line of text that takes effect at a pause in the typing. The arrow keys step a whole number. */
export function Typed({ id, text, offers = [], onCommit, ...rest }: Props) {
  const [draft, setDraft] = useState<string>();
  const pause = useRef(0);
  useLayoutEffect(() => {
    clearTimeout(pause.current);
    setDraft(undefined);
  }, [jumps.value]);

  async function commit(typed: string, last: boolean) {
    clearTimeout(pause.current);
    if (typed.trim() !== text) await onCommit(typed.trim());
    if (last) setDraft((now) => (now === typed ? undefined : now));
  }

  function type(typed: string) {
    setDraft(typed);
    clearTimeout(pause.current);
    if (typed.trim() !== "") pause.current = window.setTimeout(() => void commit(typed, false), 600);
  }

  function press(event: KeyboardEvent, now: string) {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Enter") void commit(now, true);
    if (by === undefined || !/^\d{1,9}$/.test(now)) return;
    event.preventDefault();
    const next = String(Math.max(Number(now) + by, 0));
    setDraft(next);
    void commit(next, true);
  }

  return (
    <>
      <input
        {...rest}
        id={id}
        value={draft ?? text}
        list={offers.length > 0 ? `${id}:offers` : undefined}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onBlur={() => draft !== undefined && void commit(draft, true)}
        onKeyDown={(event) => press(event, event.currentTarget.value)}
      />
      {offers.length > 0 && <datalist id={`${id}:offers`}>{offers.map((offer) => <option key={offer} value={offer} />)}</datalist>}
    </>
  );
}
