// What chart_json.cpp writes into the page, and what the scripts make of it.

declare const vega: typeof import("vega");
declare const vegaLite: typeof import("vega-lite");

type Bound = number | null;

interface Chart {
  kind: "lines" | "bars" | "dots" | "heat" | "fit";
  xTitle: string;
  valueTitle: string;
  seriesTitle: string;
  viewTitle: string;
  difference: boolean;
  fromZero: boolean;
  share: boolean;
  reference: Bound;
  referenceLabel: string;
  points: [view: string, series: string, x: string, value: number, low: Bound, high: Bound, short: string, long: string][];
  spans: { view: string; from: string; to: string; label: string }[];
}

interface PageData {
  rules: string[];
  charts: Record<string, Chart>;
}

/** A point as Vega-Lite gets it. Users' text is only ever data, never a field name or an expression. */
interface Datum {
  series: string;
  x: string;
  value: number;
  low: Bound;
  high: Bound;
  short: string;
  tip: string;
  clear: boolean;
}

/** One view of a chart, ready to draw. */
interface Drawing {
  chart: Chart;
  data: Datum[];
  spans: Chart["spans"];
  rules: string[];
  width: number;
  /** For a saved chart, which has no tooltip to give a name that is cut short. */
  whole: boolean;
}

interface Look {
  colour: string;
  dash: number[];
  shape: string;
}

/** Part of a Vega-Lite specification, which Vega-Lite checks as it compiles. */
type Spec = Record<string, unknown>;
