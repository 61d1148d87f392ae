// What lies over the page: set-ups, saving, importing, stored results.
import { useEffect, useRef, useState } from "preact/hooks";
import { Simulator } from "../simulator/simulator";
import { openSetup, save, saveAll } from "../state/files";
import { complain, messageOf } from "../state/notices";
import { sheet, type Sheet } from "../state/places";
import { beginExample } from "../state/reading";
import { current, discard, setup, shelf, turnTo } from "../state/shelf";
import { results } from "../state/verdict";
import { Imported, Paste } from "./Importing";
import { Notice } from "./Notice";
import { Report } from "./Report";

const close = () => (sheet.value = undefined);
export const FIRST_EXAMPLE = { rule: "revised", scenario: "ordinary-week" };

function Setups() {
  const [doomed, setDoomed] = useState("");
  return (
    <>
      <p class="note">Each is kept in this browser as you change it. Save its files to keep it for good.</p>
      <ul class="setups">
        {shelf.value.map((kept) => (
          <li key={kept.id}>
            <button aria-current={kept === current.value} onClick={() => (turnTo(kept), close())}>
              <b>{kept.title || "A set-up"}</b> <span class="note">{new Date(kept.time).toLocaleString()}</span>
            </button>
            {kept !== current.value && (
              <button class="quiet" onClick={() => (doomed === kept.id ? discard(kept.id) : setDoomed(kept.id))}>{doomed === kept.id ? "Delete for good?" : "Delete"}</button>
            )}
          </li>
        ))}
      </ul>
      <p class="actions"><button onClick={() => void beginExample(FIRST_EXAMPLE).then(close, complain)}>Start afresh</button></p>
    </>
  );
}

function Save() {
  const files = setup.value?.files ?? {};
  const buttons = (texts: Record<string, string>) => Object.entries(texts).map(([name, text]) => <button key={name} class="quiet" onClick={() => save(name, text)}>{name}</button>);
  const { "report.html": report, ...tables } = results.value ?? {};
  return (
    <>
      <p class="actions">
        <button class="primary" onClick={() => saveAll("respite.zip", files, results.value)}>{results.value ? "Everything" : "The set-up"}, as a zip</button>
        {results.value && <button onClick={() => save("report.html", report)}>The report</button>}
      </p>
      <h3>The rule and the adventure</h3>
      <p class="actions">{buttons(files)}</p>
      <p class="note">The command line plays them to the same bytes: <code>respite run scenario.toml --seed {setup.value?.seed} --trials {setup.value?.trials}</code></p>
      <h3>The tables</h3>
      {results.value ? <p class="actions">{buttons(tables)}</p> : <p class="note">They are written, with the report, when the run ends.</p>}
    </>
  );
}

function About() {
  const [signature, setSignature] = useState("");
  function check() {
    const simulator = new Simulator();
    setSignature("Playing…");
    void simulator.ask("signature", {})
      .then((found) => `${found}: ${found === CATALOGUE.signature ? "the same as" : "NOT the same as"} the command line's.`, messageOf)
      .then(setSignature)
      .finally(() => simulator.end());
  }
  return (
    <>
      <p>Respite {CATALOGUE.version} plays thousands of fifth-edition expeditions, roll by roll, under your rule and another. It all happens in this page, which sends nothing anywhere.</p>
      <p>The figures rest on assumptions about how a table plays, which the full report lists. Compare rules with each other rather than quoting one rate.</p>
      <p class="actions"><button onClick={check}>Check this browser's dice</button> <output id="signature">{signature}</output></p>
      <details><summary>Licences</summary><pre>{document.querySelector<HTMLTemplateElement>("#licences")?.content.textContent}</pre></details>
    </>
  );
}

function contentOf(shown: Sheet) {
  switch (shown.is) {
    case "setups": return ["Your set-ups", <Setups />] as const;
    case "saving": return ["Save", <Save />] as const;
    case "about": return ["About Respite", <About />] as const;
    case "paste": return ["Bring in creatures", <Paste />] as const;
    case "creatures": return ["What was read", <Imported creatures={shown.creatures} />] as const;
    case "link": return ["Copy this link", <textarea aria-label="Link" readOnly rows={6} value={shown.link} onFocus={({ currentTarget }) => currentTarget.select()} />] as const;
    case "stored": {
      const { report, setup: files } = shown;
      const open = () => Promise.resolve(files ?? {}).then(openSetup).catch(complain);
      return ["Stored results", <><p class="actions"><button onClick={() => void open()}>Work on from their set-up</button></p><Report html={report} /></>] as const;
    }
  }
}

export function Sheets({ shown }: { shown: Sheet }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector("textarea")?.focus();
    return () => void (opener instanceof HTMLElement && opener.focus());
  }, []);
  const [title, content] = contentOf(shown);
  return (
    <dialog ref={dialog} class={shown.is} aria-labelledby="sheet-title" onClose={close}>
      <header><h2 id="sheet-title">{title}</h2> <button class="quiet" onClick={close}>Close</button></header>
      {content}
      <Notice />
    </dialog>
  );
}
