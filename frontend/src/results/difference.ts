import { diffArrays } from "diff";

/** One line of one side, in three parts: before, within and after the stretch that differs. */
export interface Line {
  number: number;
  parts: [before: string, changed: string, after: string];
}

export type Row = { kind: "same" | "changed"; expected?: Line; actual?: Line } | { kind: "folded"; lines: number };

/** The first place where two texts part. A character is undefined where its text has ended. */
export interface Divergence {
  line: number;
  column: number;
  expected?: string;
  actual?: string;
}

export interface Difference {
  rows: Row[];
  first?: Divergence;
}

const CONTEXT_LINES = 3;
const MAX_ROWS = 200;
const MAX_EDITS = 200;

/**
 * Lines up the expected output with the actual. Line ends and trailing blanks, which the judge usually forgives,
 * are left out unless they are the only difference, so that they never hide the real one.
 */
export function compare(expected: string, actual: string): Difference {
  const tidied = [tidy(expected), tidy(actual)];
  const [left = [], right = []] =
    tidied[0]?.join("") === tidied[1]?.join("") ? [lines(expected), lines(actual)] : tidied;
  return { rows: fold(align(left, right)), first: diverge(left, right) };
}

/** Splits into lines that keep their line ends. */
function lines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function tidy(text: string): string[] {
  const trimmed = lines(text).map((line) => {
    let end = line.length;
    while (end > 0 && " \t\r\n".includes(line.charAt(end - 1))) end--;
    return `${line.slice(0, end)}\n`;
  });
  return trimmed.slice(0, trimmed.findLastIndex((line) => line !== "\n") + 1);
}

function align(left: string[], right: string[]): Row[] {
  const rows: Row[] = [];
  const pair = (from: [number, number], to: [number, number]) => {
    for (let [l, r] = from; l < to[0] || r < to[1]; l++, r++) {
      rows.push(row(l < to[0] ? left[l] : undefined, l + 1, r < to[1] ? right[r] : undefined, r + 1));
    }
  };
  // Outputs of one length are answers in order. So, for want of better, are those with too little in common.
  const changes = left.length === right.length ? [] : (diffArrays(left, right, { maxEditLength: MAX_EDITS }) ?? []);
  let paired: [number, number] = [0, 0];
  let [l, r] = paired;
  for (const { added, removed, count } of changes) {
    if (!added && !removed) {
      pair(paired, [l, r]);
      paired = [l + count, r + count];
      pair([l, r], paired);
    }
    if (!added) l += count;
    if (!removed) r += count;
  }
  pair(paired, [left.length, right.length]);
  return rows;
}

function row(left: string | undefined, leftNumber: number, right: string | undefined, rightNumber: number): Row {
  const [a, b] = [Array.from(left ?? ""), Array.from(right ?? "")];
  const prefix = commonLength(a, b);
  const suffix = commonLength(a.slice(prefix).reverse(), b.slice(prefix).reverse());
  const line = (characters: string[], number: number): Line => {
    const end = characters.length - suffix;
    const part = (from: number, to?: number) => characters.slice(from, to).join("");
    return { number, parts: [part(0, prefix), part(prefix, end), part(end)] };
  };
  return {
    kind: left === right ? "same" : "changed",
    expected: left === undefined ? undefined : line(a, leftNumber),
    actual: right === undefined ? undefined : line(b, rightNumber),
  };
}

function commonLength(a: string[], b: string[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function fold(rows: Row[]): Row[] {
  const shown: Row[] = [];
  for (const [index, each] of rows.entries()) {
    const nearby = rows.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1);
    const last = shown.at(-1);
    if (shown.length < MAX_ROWS && (index <= CONTEXT_LINES || nearby.some(({ kind }) => kind === "changed"))) {
      shown.push(each);
    } else if (last?.kind === "folded") {
      last.lines++;
    } else {
      shown.push({ kind: "folded", lines: 1 });
    }
  }
  return shown;
}

function diverge(left: string[], right: string[]): Divergence | undefined {
  const index = commonLength(left, right);
  if (index === left.length && index === right.length) return undefined;
  const [a, b] = [Array.from(left[index] ?? ""), Array.from(right[index] ?? "")];
  const column = commonLength(a, b);
  return { line: index + 1, column: column + 1, expected: a[column], actual: b[column] };
}
