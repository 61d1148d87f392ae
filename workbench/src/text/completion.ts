// Offers the keys and values that the schema allows where the cursor is.
import type { Completion, CompletionContext } from "@codemirror/autocomplete";
import { schemaOfKey, shapeOf, textOf } from "../form/shape";
import type { OwnFile, Schema } from "../simulator/answers";
import { view } from "../state/reading";

const keysIn = (dotted: string) => dotted.split(".").map((key) => key.trim().replace(/^["']|["']$/g, ""));

/** The keys that lead to the cursor. A text that is being typed cannot be parsed, so this goes by its marks. */
function placeIn(text: string) {
  const header = [...text.matchAll(/^[ \t]*\[\[?([^\]\n=,]*)(\]|$(?![^]))/gm)].at(-1);
  if (header?.[2] === "") return { keys: keysIn(header[1]).slice(0, -1), isKey: true, inHeader: true };
  const open = [{ keys: header ? keysIn(header[1]) : [], isTable: true }];
  let word = "";
  let named: string[] | undefined;
  for (const [token] of text.slice(header ? text.indexOf("\n", header.index) : 0).matchAll(/"[^"\n]*"?|'[^'\n]*'?|#.*|[^]/g)) {
    const around = open[open.length - 1];
    if (token === "=") named = keysIn(word);
    if (token === "{" || token === "[") open.push({ keys: [...around.keys, ...(named ?? [])], isTable: token === "{" });
    if ((token === "}" || token === "]") && open.length > 1) open.pop();
    if ("{[,\n".includes(token)) named = undefined;
    word = "={[,\n".includes(token) ? "" : word + token;
  }
  if (/^[^"']*#/.test(word)) return undefined;
  const { keys, isTable } = open[open.length - 1];
  const isKey = isTable && named === undefined;
  return { keys: [...keys, ...(isKey ? keysIn(word).slice(0, -1) : (named ?? []))], isKey, inQuotes: /^\s*["']/.test(word) };
}

export const completionFor = (file: OwnFile) => (context: CompletionContext) => {
  const root = SCHEMAS[file];
  const word = context.matchBefore(/[\w-]*/);
  const place = placeIn(context.state.sliceDoc(0, context.pos));
  if (!word || !place || (word.text === "" && !context.explicit && !place.inQuotes)) return null;
  const shape = shapeOf(place.keys.reduce((schema: Schema, key) => schemaOfKey(shapeOf(schema, root), key), root), root);
  const hints = new Map(Object.entries(view.value?.hints ?? {}));

  let options: Completion[];
  if (place.isKey) {
    const end = place.inHeader || /^\s*[=.]/.test(context.state.sliceDoc(context.pos, context.pos + 8)) ? "" : " = ";
    options = shape.keys.map(([label, schema]) => ({ label, apply: label + end, info: shapeOf(schema, root).description || undefined }));
  } else {
    const isAmount = ["number", "string", "boolean"].every((type) => shape.types.has(type));
    const words = [...shape.choices, ...shape.examples, ...(hints.get(isAmount ? "formula" : (place.keys.at(-1) ?? "")) ?? [])];
    options = words.map((value) => ({ label: textOf(value), apply: place.inQuotes ? undefined : JSON.stringify(value) }));
    if (shape.types.has("boolean") && !isAmount && !place.inQuotes) options.push({ label: "true" }, { label: "false" });
  }
  return { from: word.from, options, validFor: /^[\w-]*$/ };
};
