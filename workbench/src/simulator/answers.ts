// What sim/desk can be asked, and what it answers.

export type Value = null | boolean | number | string | Value[] | Table;
export interface Table {
  [key: string]: Value;
}
/** Keys, and positions in lists counted from 0. */
export type Route = (string | number)[];

export const SCENARIO = "scenario.toml";
export const RULE = "rule.toml";
export type OwnFile = typeof SCENARIO | typeof RULE;
export type Texts = Record<string, string>;
export type Files = Record<string, string | Uint8Array>;

export interface Problem {
  file: string;
  line: number;
  message: string;
  route?: Route | null;
}

export interface Schema {
  description?: string;
  type?: string | string[];
  enum?: Value[];
  const?: Value;
  examples?: string[];
  pattern?: string;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  allOf?: Schema[];
  $ref?: string;
  definitions?: Record<string, Schema>;
}

export interface Listed {
  name: string;
  summary: string;
}

/** A document is null while its text cannot be read. */
export interface View {
  scenario: Table | null;
  /** A party that is written as one text, as a list of tables. */
  members: Value;
  /** That of the scenario, written or not. */
  edition: number;
  rule: Table | null;
  /** With all that it inherits. */
  wholeRule: Table | null;
  english: Texts | null;
  hints: Record<string, string[] | undefined>;
}

export interface Figure {
  text: string;
  aside: string;
  clear: boolean;
  value: number;
  low: number;
  high: number;
}

export interface Measure {
  name: string;
  label: string;
  meaning: string;
  baseline: Figure | null;
  variant: Figure | null;
  difference: Figure | null;
}

export interface Glance extends PageData {
  title: string;
  trials: number;
  warnings: string[];
  played: { name: string; value: string }[];
  worthReading: { name: string; value: string }[];
  findings: { claim: string; evidence: string }[];
  measures: Measure[];
  figures: { id: string; title: string; caption: string }[];
}

export interface Creatures {
  toml: string;
  understood: { name: string; isMonster: boolean; text: string }[];
  notes: Problem[];
  leftOut: Problem[];
}

/** A command of the command line, for scenario.toml. */
export interface Order {
  command: string;
  options: Record<string, string[]>;
}

/** Some trials' tallies, which only the simulator can read. */
export interface Piece {
  step: number;
  index: number;
  bytes: Uint8Array;
}

/** With neither, the value is taken out. */
export interface Change {
  value?: Value;
  typed?: string;
}

type Nothing = Record<string, never>;

export interface Questions {
  catalogue: [Nothing, { rules: Listed[]; scenarios: Listed[]; metrics: Listed[]; version: string; signature: string }];
  schema: [{ file: OwnFile }, Schema];
  view: [Nothing, View];
  check: [Nothing, { errors: Problem[]; warnings: Problem[] }];
  nights: [{ quality: Value }, { rows: { name: string; shares: number[] }[]; partyHelps: boolean }];
  edit: [{ file: OwnFile; route: Route } & Change, string];
  apply: [{ found: string }, string];
  start: [{ rule?: string; scenario?: string }, Texts];
  open: [{ names: string[] }, { setup?: Texts; report?: string; creatures?: Creatures }];
  signature: [Nothing, string];
  play: [
    Order & { job: number; crew: number; place?: number; leads?: true; glance?: true; files?: true },
    { awaiting: boolean; glance?: string; files?: Texts },
  ];
}

export type ToWorker = { module: WebAssembly.Module } | { question: string; files: Files; pieces: Piece[] };
export type Reply = { answer: unknown } | { problems: Problem[] } | { failure: string };
export type FromWorker = Reply | { piece: Piece } | { progress: number };
