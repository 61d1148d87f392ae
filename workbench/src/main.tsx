import { render } from "preact";
import { openDropped } from "./state/files";
import { linkedSetup } from "./state/link";
import { complain } from "./state/notices";
import { sheet } from "./state/places";
import { beginExample, startReading } from "./state/reading";
import { begin, redo, setup, undo } from "./state/shelf";
import { startPlaying } from "./state/verdict";
import { App } from "./views/App";
import { FIRST_EXAMPLE } from "./views/Sheets";

function followLink() {
  try {
    const linked = linkedSetup(location.hash);
    if (linked) begin(linked, false);
  } catch (error) {
    complain(error);
  }
  // Or coming back to the page would open the link again, in front of what has been made of it.
  if (location.hash !== "") history.replaceState(null, "", location.href.split("#")[0]);
}

addEventListener("hashchange", followLink);

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  // Text that is no part of the set-up has the browser's own undo.
  const elsewhere = sheet.value !== undefined || (event.target instanceof Element && event.target.closest(".studies, .namer"));
  if (!(event.ctrlKey || event.metaKey) || event.altKey || elsewhere || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
});

addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener(
  "drop",
  (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    openDropped(event.dataTransfer).catch(complain);
  },
  true,
);

followLink();
if (!setup.value) beginExample(FIRST_EXAMPLE).catch(complain);
startPlaying();
startReading();
render(<App />, document.getElementById("app") ?? document.body);
