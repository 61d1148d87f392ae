// What a value may be, from the JSON Schema that the simulator's field definitions give.
import type { Schema, Table, Value } from "../simulator/answers";

export interface Shape {
  description: string;
  /** Of JSON; none for a value that may be anything. */
  types: Set<string>;
  choices: Value[];
  examples: string[];
  /** `false` takes it away. */
  canBeOff: boolean;
  /** One text may list several, with commas. */
  takesCommas: boolean;
  keys: [string, Schema][];
  required: string[];
  /** For a table whose keys the user chooses. */
  others?: Schema;
  item?: Schema;
}

export function shapeOf(schema: Schema, root: Schema): Shape {
  const shape: Shape = { description: "", types: new Set(), choices: [], examples: [], canBeOff: false, takesCommas: false, keys: [], required: [] };
  const add = (part: Schema) => {
    shape.description ||= part.description?.replaceAll("`", "") ?? "";
    if (part.pattern === ",") shape.takesCommas = true;
    else for (const type of [part.type ?? []].flat()) shape.types.add(type);
    // An enum also lists other spellings of its choices: "2014" for 2014, and false for "never".
    const isNew = (choice: Value) => typeof choice !== "boolean" && !shape.choices.some((other) => textOf(other) === textOf(choice));
    for (const choice of part.enum ?? []) if (isNew(choice)) shape.choices.push(choice);
    shape.examples.push(...(part.examples ?? []));
    shape.canBeOff ||= part.const === false;
    if (shape.keys.length === 0) shape.keys = Object.entries(part.properties ?? {});
    if (part.required) shape.required = part.required;
    shape.others ??= part.additionalProperties || undefined;
    shape.item ??= part.items;
    const named = root.definitions?.[part.$ref?.split("/").pop() ?? ""];
    for (const inner of [...(named ? [named] : []), ...(part.allOf ?? []), ...(part.anyOf ?? [])]) add(inner);
  };
  add(schema);
  return shape;
}

export const isTable = (value: Value | undefined): value is Table => typeof value === "object" && value !== null && !Array.isArray(value);
export const isPlain = (value: Value | undefined) => typeof value !== "object";

/** Whether it can be nothing but a table, or a list of them. */
export const isOnlyTables = ({ types, choices }: Shape) => types.has("object") && choices.length === 0 && [...types].every((type) => type === "object" || type === "array");

/** The simulator takes "Spend dice" for spend_dice. */
const folded = (key: string) => key.toLowerCase().replace(/[ _-]+/g, "_");
export const sameKey = (a: string, b: string) => folded(a) === folded(b);

export function partOf(value: Value | undefined, step: string | number) {
  if (typeof step === "number") return Array.isArray(value) ? value[step] : step === 0 ? value : undefined;
  return isTable(value) ? Object.entries(value).find(([key]) => sameKey(key, step))?.[1] : undefined;
}

export const schemaOfKey = (shape: Shape, key: string) => shape.keys.find(([name]) => sameKey(name, key))?.[1] ?? shape.others ?? {};

export function textOf(value: Value | undefined): string {
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  return isTable(value) ? JSON.stringify(value) : String(value ?? "");
}

export function titleOf(key: string) {
  const words = key.replace(/[_-]/g, " ").replace(/\b(dc|ac|hp)\b/g, (letters) => letters.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}
