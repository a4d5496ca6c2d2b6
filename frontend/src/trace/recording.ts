// Reads what a Python guest left in its work folder, for a run that has no server to do so.
// The program could have written anything there, so only known fields of the right types get through.
import type { Drawing, Mark, Step, Trace } from "../api/types";

/** These go before the entry file, in the interpreter's arguments. */
export const TRACE_ARGUMENTS = ["-m", "_tryout_trace"];
export const TRACE_FILE = ".tryout-trace";
export const DRAWING_FILE = ".tryout-drawing";

type Reader = (value: unknown) => unknown;

function check(valid: (value: unknown) => boolean): Reader {
  return (value) => {
    if (!valid(value)) throw new TypeError("not a part of a recording");
    return value;
  };
}

const text = check((value) => typeof value === "string");
const whole = check(Number.isSafeInteger);
const length = check((value) => typeof value === "number" && Math.abs(value) <= 1e6);
const matching = (pattern: RegExp) => check((value) => typeof value === "string" && pattern.test(value));
const colour = matching(/^#[0-9a-f]{6}$/);

function list(each: Reader): Reader {
  return (value) => (check(Array.isArray)(value) as unknown[]).map(each);
}

const isEmptyList = (value: unknown) => Array.isArray(value) && value.length === 0;

function record(required: Record<string, Reader>, optional: Record<string, Reader> = {}): Reader {
  const fields = Object.entries({ ...required, ...optional });
  return (value) => {
    const given = value as Record<string, unknown>;
    // As from the server, an optional field that is zero or empty is left out.
    const present = fields.filter(([name]) => name in required || (given[name] && !isEmptyList(given[name])));
    return Object.fromEntries(present.map(([name, read]) => [name, read(given[name])]));
  };
}

const slots = list(record({}, { key: text, key_ref: whole, text, ref: whole }));
const step = record(
  { event: matching(/^(line|call|return|yield|exception|end)$/) },
  {
    ...{ line: whole, func: text, file: text, source: text, error: text, omitted: whole, drawn: whole },
    stack: list(whole),
    objects: list(record({ id: whole, kind: text, name: text }, { slots, more: whole })),
    edits: list(record({ id: whole, at: whole }, { drop: whole, put: slots, more: whole })),
    console: list(record({ stream: text, text })),
  },
);
const mark = record(
  { kind: matching(/^(screen|look|move|dot|polygon|text|erase|pause|cut)$/) },
  {
    ...{ turtle: whole, points: list(length), heading: length, turn: length, ms: length, under: whole },
    ...{ color: colour, fill: colour, width: length, size: length, text, align: text, font: list(text) },
    erased: list(whole),
  },
);

/** Decodes JSON lines as far as they are valid and within the limits, and says whether that was all. */
function readLines<T>(file: string, read: Reader, maxLines: number, maxSize: number): [T[], boolean] {
  const values: T[] = [];
  const lines = file.slice(0, maxSize).split("\n", maxLines + 1);
  try {
    for (const line of lines.slice(0, maxLines)) if (line) values.push(read(JSON.parse(line)) as T);
  } catch {
    return [values, false];
  }
  return [values, !lines[maxLines] && file.length <= maxSize];
}

export function readTrace(file: string): Trace {
  const [steps] = readLines<Step>(file, step, 20_001, (6 << 20) + 64);
  return { steps, truncated: steps.at(-1)?.event !== "end" };
}

export function readDrawing(file: string): Drawing | undefined {
  const [marks, all] = readLines<Mark>(file, mark, 50_001, (4 << 20) + 64);
  return marks.length > 0 ? { marks, truncated: !all || marks.at(-1)?.kind === "cut" } : undefined;
}
