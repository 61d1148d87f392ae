// A file of the set-up, as text.
import { acceptCompletion, autocompletion, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Annotation, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { OwnFile, Problem } from "../simulator/answers";
import { complain } from "../state/notices";
import { problems } from "../state/reading";
import { changeFile, setup } from "../state/shelf";
import { completionFor } from "./completion";

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
  { tag: tags.string, color: "#006b4d" },
  { tag: [tags.number, tags.atom], color: "#a34700" },
  { tag: tags.propertyName, color: "var(--link)" },
]);
const fromOutside = Annotation.define<true>();

/** Only the stretch that differs, so that the cursor stays where it is. */
function difference(old: string, text: string) {
  let from = 0;
  while (from < old.length && old[from] === text[from]) from++;
  let kept = 0;
  while (kept < Math.min(old.length, text.length) - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  return { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
}

function marks(list: Problem[], severity: Diagnostic["severity"], file: OwnFile, text: Text): Diagnostic[] {
  return list.flatMap(({ file: where, line, message }) => {
    if (where !== file || line < 1) return [];
    const { from, to } = text.line(Math.min(line, text.lines));
    return { from, to, severity, message };
  });
}

export function Editor({ file }: { file: OwnFile }) {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const editor = new EditorView({
      parent: holder.current ?? undefined,
      extensions: [
        lineNumbers(),
        lintGutter(),
        closeBrackets(),
        StreamLanguage.define(toml),
        syntaxHighlighting(COLOURS),
        autocompletion({ override: [completionFor(file)], icons: false }),
        // Undo is the page's own, and covers the form too.
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": file }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (!docChanged || transactions.some((each) => each.annotation(fromOutside))) return;
          try {
            changeFile(file, state.doc.toString(), file);
          } catch (error) {
            complain(error);
            follow(setup.value?.files[file]);
          }
        }),
      ],
    });
    function follow(text = "") {
      const old = editor.state.doc.toString();
      if (old !== text) editor.dispatch({ changes: difference(old, text), annotations: fromOutside.of(true) });
    }
    const effects = [
      effect(() => follow(setup.value?.files[file])),
      effect(() => {
        const { errors, warnings } = problems.value;
        const { doc } = editor.state;
        editor.dispatch(setDiagnostics(editor.state, [...marks(errors, "error", file, doc), ...marks(warnings, "warning", file, doc)]));
      }),
    ];
    return () => {
      for (const end of effects) end();
      editor.destroy();
    };
  }, [file]);
  return <div class="editor" ref={holder} />;
}
