import { diffArrays } from "diff";
import { MANIFEST, type Manifest, parseManifest, writeManifest } from "./manifest";

/** A file's text, or null where there is no such file. */
export type Content = string | null;

const CLASH = Symbol();
const DIFF_TIMEOUT_MS = 1000;

/** Joins two people's changes to a file. Gives undefined if they changed the same part of it. */
export function merge(name: string, base: Content, mine: Content, theirs: Content): Content | undefined {
  if (theirs === base || theirs === mine) return mine;
  if (mine === base) return theirs;
  if (base === null || mine === null || theirs === null) return undefined;
  const manifests = name === MANIFEST ? [base, mine, theirs].map(parseManifest) : [undefined];
  if (manifests.includes(undefined)) return mergeLines(base, mine, theirs);
  const merged = mergeValues(manifests[0], manifests[1], manifests[2]);
  return merged === CLASH ? undefined : writeManifest(merged as Manifest);
}

function mergeValues(base: unknown, mine: unknown, theirs: unknown): unknown {
  const [was, a, b] = [base, mine, theirs].map((value) => JSON.stringify(value));
  if (b === was || b === a) return mine;
  if (a === was) return theirs;
  const [baseTable, myTable, theirTable] = [base ?? {}, mine, theirs].map((value) =>
    typeof value === "object" && !Array.isArray(value) ? (value as Record<string, unknown>) : undefined,
  );
  if (!baseTable || !myTable || !theirTable) return CLASH;
  const entries = Object.keys({ ...theirTable, ...myTable }).map(
    (key) => [key, mergeValues(baseTable[key], myTable[key], theirTable[key])] as const,
  );
  return entries.some(([, value]) => value === CLASH) ? CLASH : Object.fromEntries(entries);
}

/** The lines that replace those of the base from `start` up to `end`. */
interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

function mergeLines(base: string, mine: string, theirs: string): string | undefined {
  const lines = base.split("\n");
  const [a, b] = [mine, theirs].map((text) => hunks(lines, text.split("\n")));
  if (!a || !b) return undefined;
  const pieces: string[][] = [];
  let last: Hunk | undefined;
  for (const hunk of [...a, ...b].sort((x, y) => x.start - y.start)) {
    if (last && hunk.start <= last.end) return undefined;
    pieces.push(lines.slice(last?.end ?? 0, hunk.start), hunk.lines);
    last = hunk;
  }
  return [...pieces.flat(), ...lines.slice(last?.end ?? 0)].join("\n");
}

function hunks(base: string[], changed: string[]): Hunk[] | undefined {
  const parts = diffArrays(base, changed, { timeout: DIFF_TIMEOUT_MS });
  if (!parts) return undefined;
  const found: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    if ((added || removed) && found.at(-1)?.end !== at) found.push({ start: at, end: at, lines: [] });
    if (!added) at += value.length;
    const hunk = found.at(-1) as Hunk;
    if (added) hunk.lines = hunk.lines.concat(value);
    if (removed) hunk.end = at;
  }
  return found;
}
