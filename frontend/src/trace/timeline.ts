import type { HeapObject, Printed, Slot, Step } from "../api/types";

/** The part of a file that its reader wrote, when an author's hidden code is around it. */
export interface Excerpt {
  file: string;
  /** How many hidden lines come first. */
  offset: number;
  content: string;
}

/** A step that the reader can stop at, with all that the wire leaves out filled in. */
export interface Stop extends Pick<Step, "event" | "func" | "error"> {
  step: number;
  file: string;
  line: number;
  stack: number[];
  omitted: number;
  drawn: number;
}

export interface Memory {
  objects: Map<number, HeapObject & { slots: Slot[] }>;
  /** The slots that have been written since the stop before. */
  fresh: Set<Slot>;
  console: Printed[];
}

/** A trace, arranged for going to any of its steps. */
export class Timeline {
  readonly stops: Stop[] = [];
  readonly sources = new Map<string, string>();
  /** Values are numbered from 1 as they appear. Their IDs have gaps, which the calls take. */
  readonly numbers = new Map<number, number>();

  constructor(
    private readonly steps: readonly Step[],
    excerpt?: Excerpt,
  ) {
    let [file, stack, drawn] = ["", [] as number[], 0];
    const length = excerpt?.content.split("\n").length ?? 0;
    for (const [index, step] of steps.entries()) {
      [file, stack, drawn] = [step.file ?? file, step.stack?.slice(-MAX_SLOTS) ?? stack, step.drawn ?? drawn];
      const partial = file === excerpt?.file;
      if (step.source) this.sources.set(file, partial ? excerpt.content : step.source);
      for (const { id, kind } of step.objects ?? []) {
        if (kind !== "frame" && kind !== "globals" && !this.numbers.has(id))
          this.numbers.set(id, this.numbers.size + 1);
      }
      const { event, func, error, omitted = 0 } = step;
      const line = (step.line ?? 0) - (partial ? excerpt.offset : 0);
      if (partial && event !== "end" && (line < 1 || line > length)) continue;
      this.stops.push({ step: index, event, func, error, file, line, stack, omitted, drawn });
    }
  }

  /** Plays the trace from its start, which takes about a millisecond for ten thousand steps. */
  memoryAt(index: number): Memory {
    const memory: Memory = { objects: new Map(), fresh: new Set(), console: [] };
    const before = this.stops[index - 1]?.step ?? -1;
    for (const [at, step] of this.steps.slice(0, (this.stops[index]?.step ?? -1) + 1).entries()) {
      for (const object of step.objects ?? []) {
        memory.objects.set(object.id, { ...object, slots: object.slots?.slice(0, MAX_SLOTS) ?? [] });
      }
      for (const { id, at: place, drop = 0, put = [], more } of step.edits ?? []) {
        const object = memory.objects.get(id);
        if (!object) continue;
        object.slots.splice(place, drop, ...put.slice(0, MAX_SLOTS));
        object.slots.length = Math.min(object.slots.length, MAX_SLOTS);
        object.more = more;
        if (at > before) for (const slot of put) memory.fresh.add(slot);
      }
      for (const printed of step.console ?? []) memory.console.push(printed);
    }
    return memory;
  }

  /** The nearest stop in a direction that is not inside a call which this one makes. */
  over(index: number, direction: 1 | -1): number {
    const depth = (stop?: Stop) => (stop ? stop.stack.length + stop.omitted : 0);
    let next = index + direction;
    while (this.stops[next] && depth(this.stops[next]) > depth(this.stops[index])) next += direction;
    return next;
  }

  /** The next stop at which a line is about to run, going round at the end; or this one if it never does. */
  visit(index: number, file: string, line: number): number {
    const matches = (stop: Stop) => stop.event === "line" && stop.file === file && stop.line === line;
    const later = this.stops.findIndex((stop, at) => at > index && matches(stop));
    return [later, this.stops.findIndex(matches)].find((found) => found >= 0) ?? index;
  }
}

/** The tracer gives no more, and a forged trace is shown no further. */
const MAX_SLOTS = 100;
const MAX_OBJECTS = 200;

/** Says, for each scope and value, which values are drawn beside it: those that it is the first to reach. */
export function arrange(stack: readonly number[], { objects }: Memory): Map<number, number[]> {
  const beside = new Map<number, number[]>(stack.map((id) => [id, []]));
  for (const [id, children] of beside) {
    for (const { key_ref, ref } of objects.get(id)?.slots ?? []) {
      for (const child of [key_ref, ref]) {
        if (!child || beside.has(child) || !objects.has(child) || beside.size >= stack.length + MAX_OBJECTS) continue;
        beside.set(child, []);
        children.push(child);
      }
    }
  }
  return beside;
}
