import { parse, stringify } from "smol-toml";
import type { Outline } from "../api/types";

export const MANIFEST = "problem.toml";

export interface Scoring {
  points?: number;
  aggregate?: string;
  script?: string;
  stop_on_failure?: boolean;
}

export interface Group extends Scoring {
  name: string;
  parent?: string;
  tests?: string[];
  needs?: string[];
}

export interface TestSettings {
  name?: string;
  visible?: boolean;
  points?: number;
}

/** The keys of problem.toml that forms change. All others pass through as they are. */
export interface Manifest {
  title?: string;
  show_feedback?: boolean;
  order?: string[];
  limits?: { time_ms?: number; memory_mb?: number; output_mb?: number };
  compare?: { mode?: string; absolute?: number; relative?: number };
  checker?: object;
  scoring?: Scoring;
  group?: Group[];
  test?: TestSettings[];
}

const TABLES = ["limits", "compare", "scoring", "checker", "order", "group", "test"] as const;

/** Gives undefined for text that forms cannot work on. The server says what is wrong with it. */
export function parseManifest(text: string): Manifest | undefined {
  try {
    const manifest: Manifest = parse(text);
    return [manifest.group, manifest.test, manifest.order].every((list) => !list || Array.isArray(list))
      ? manifest
      : undefined;
  } catch {
    return undefined;
  }
}

export function writeManifest(manifest: Manifest): string {
  const tidy = { ...manifest, test: manifest.test?.filter((entry) => !saysNothing({ ...entry, name: undefined })) };
  for (const key of TABLES) if (saysNothing(tidy[key] ?? {})) tidy[key] = undefined;
  return stringify(tidy);
}

function saysNothing(table: object): boolean {
  return Object.values(table).every((value) => value === undefined);
}

/** The entry for one test, moved to the end, where it wins over any pattern. */
export function testSettings(manifest: Manifest, name: string): TestSettings {
  const entries = manifest.test ?? [];
  const own = entries.findLast((entry) => entry.name === name);
  const patterned = entries.some((entry) => isPattern(entry.name ?? ""));
  if (own && !patterned) return own;
  const entry = own ?? { name };
  manifest.test = [...entries.filter((each) => each !== own), entry];
  return entry;
}

/** Declared groups come first, so declaring one declares them all, to keep their order. */
export function groupSettings(manifest: Manifest, outline: Outline, name: string): Group {
  manifest.group ??= [];
  const groups = manifest.group;
  for (const each of new Set([...outline.groups, name])) {
    if (!groups.some((group) => group.name === each)) groups.push({ name: each });
  }
  return groups.find((group) => group.name === name) as Group;
}

function isPattern(name: string): boolean {
  return /[*?[]/.test(name);
}

/** Takes a test out of its group and puts it in another, if any. A group left with nothing goes. */
export function regroup(manifest: Manifest, outline: Outline, test: string, destination?: string): void {
  const target = destination ? groupSettings(manifest, outline, destination) : undefined;
  const others = outline.tests.filter(({ name }) => name !== test);
  for (const group of manifest.group ?? []) {
    const members = others.filter((each) => each.group === group.name).map(({ name }) => name);
    const listed = group.tests?.some(isPattern) ? members : (group.tests ?? []).filter((name) => name !== test);
    if (group === target) listed.push(test);
    group.tests = listed.length > 0 ? listed : undefined;
  }
  const filled = ({ name, tests }: Group): boolean =>
    !!tests ||
    others.some((each) => each.name.startsWith(`${name}/`)) ||
    (!!manifest.group?.some((child) => child.parent === name) && outline.groups.includes(name));
  const emptied = manifest.group?.filter((group) => !filled(group)).map(({ name }) => name) ?? [];
  manifest.group = manifest.group?.filter(({ name }) => !emptied.includes(name));
  for (const group of manifest.group ?? []) group.needs = group.needs?.filter((name) => !emptied.includes(name));
}

/** Removes every mention of a test. */
export function forgetTest(manifest: Manifest, outline: Outline, test: string): void {
  regroup(manifest, outline, test);
  manifest.test = manifest.test?.filter(({ name }) => name !== test);
  manifest.order = manifest.order?.filter((name) => name !== test);
}
