// One value of a document, with all that a control needs to show and change it.
import type { Change, OwnFile, Route, Schema, Value } from "../simulator/answers";
import { edit, problems, view } from "../state/reading";
import { partOf, schemaOfKey, shapeOf, type Shape } from "./shape";

export class Spot {
  readonly shape: Shape;

  /** `value` counts what a rule inherits, and `written` does not. */
  constructor(
    readonly file: OwnFile,
    private readonly root: Schema,
    readonly value: Value | undefined,
    readonly written: Value | undefined,
    readonly route: Route = [],
    schema: Schema = root,
  ) {
    this.shape = shapeOf(schema, root);
  }

  part(step: string | number) {
    const schema = typeof step === "number" ? (this.shape.item ?? {}) : schemaOfKey(this.shape, step);
    return new Spot(this.file, this.root, partOf(this.value, step), partOf(this.written, step), [...this.route, step], schema);
  }

  /** The nearest that is no position in a list. */
  get key() {
    return this.route.findLast((step) => typeof step === "string") ?? "";
  }

  get id() {
    return [this.file.split(".")[0], ...this.route].join(".");
  }

  get hints() {
    // The same key may take a name in one place and a number in another, as `ailment` does.
    const hints = this.shape.types.has("number") ? {} : (view.value?.hints ?? {});
    return (Object.hasOwn(hints, this.key) && hints[this.key]) || [];
  }

  get error() {
    const here = JSON.stringify(this.route);
    return problems.value.errors.find(({ file, route }) => file === this.file && JSON.stringify(route) === here)?.message;
  }

  change(change: Change, typing = false) {
    return edit(this.file, this.route, change, typing);
  }

  set(value: Value) {
    void this.change({ value });
  }

  /** What a rule inherits then shows again. */
  takeOut() {
    void this.change({});
  }
}
