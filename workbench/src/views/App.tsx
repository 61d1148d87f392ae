// The whole page: what is changed on the left, and what follows from it on the right.
import { openFiles } from "../state/files";
import { linkTo } from "../state/link";
import { complain, say } from "../state/notices";
import { editing, front, goTo, reading, sheet, type Editing as EditingPlace, type Reading } from "../state/places";
import { history, redo, setup, undo, unkept } from "../state/shelf";
import { Editing } from "./Editing";
import { chooseFiles } from "./Importing";
import { Notice } from "./Notice";
import { Sheets } from "./Sheets";
import { Studies } from "./Studies";
import { FullReport, Glimpse, Verdict } from "./Verdict";

async function copyLink() {
  if (!setup.value) return;
  const link = linkTo(setup.value);
  try {
    await navigator.clipboard.writeText(link);
    say(`Copied a link that holds the whole set-up.${location.protocol === "file:" ? " It names the page on this device, so for others, copy it from a published page." : ""}`);
  } catch {
    sheet.value = { is: "link", link };
  }
}

function openChosen(chooser: HTMLInputElement) {
  const files = [...(chooser.files ?? [])];
  if (files.length > 0) void openFiles(files).catch(complain).finally(() => (chooser.value = ""));
}

function Toolbar() {
  const { past, future } = history.value;
  return (
    <header class="toolbar">
      <h1><button title="About Respite" onClick={() => (sheet.value = { is: "about" })}>Respite</button></h1>
      <button aria-label="Undo" title="Undo (Ctrl+Z)" disabled={past.length === 0} onClick={undo}>↶<span> Undo</span></button>
      <button aria-label="Redo" title="Redo (Ctrl+Shift+Z)" disabled={future.length === 0} onClick={redo}>↷</button>
      <button onClick={() => (sheet.value = { is: "setups" })}>Set-ups</button>
      <button title="A rule, a scenario, creatures or stored results" onClick={chooseFiles}>Open</button>
      <button onClick={() => (sheet.value = { is: "saving" })}>Save</button>
      <button aria-label="Copy link" onClick={() => void copyLink().catch(complain)}><span>Copy link</span><i>Link</i></button>
      <input id="chooser" type="file" multiple hidden onChange={({ currentTarget }) => openChosen(currentTarget)} />
    </header>
  );
}

function Tabs({ side, places }: { side: "editing" | "reading"; places: [EditingPlace | Reading, string][] }) {
  const here = side === "editing" ? editing.value : reading.value;
  return (
    <nav class={`tabs ${side}`} aria-label={side === "editing" ? "What to change" : "What to read"}>
      {places.map(([place, title]) => <button key={place} aria-current={place === here} onClick={() => goTo(place)}>{title}</button>)}
    </nav>
  );
}

export function App() {
  return (
    <div class="bench" data-front={front.value}>
      <Toolbar />
      {unkept.value.length > 0 && <p class="warning unkept" role="alert">This browser will not keep your work. Save it, or copy a link, before you close the page.</p>}
      <Tabs side="editing" places={[["rule", "The rule"], ["adventure", "Adventure"]]} />
      <section class="pane editing" aria-label="What to change"><Editing /><Glimpse /></section>
      <Tabs side="reading" places={[["verdict", "Verdict"], ["report", "Report"], ["studies", "Studies"]]} />
      <main class="pane reading">{reading.value === "verdict" ? <Verdict /> : reading.value === "report" ? <FullReport /> : <Studies />}</main>
      {sheet.value ? <Sheets shown={sheet.value} /> : <Notice />}
    </div>
  );
}
