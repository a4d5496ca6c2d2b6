import type { Contender, Language, Problem, RunMode, RunRequest, Test } from "../api/types";
import { recall, remember } from "../lib/storage";
import { examplesOf } from "../playground/examples";

export const MAX_SOLUTIONS = 8;

/** What the visitor has written. A solution's name is its place: A, B, C. */
export interface Draft {
  solutions: { language: string; code: string }[];
  tests: Test[];
  mode: RunMode;
}

/** Each problem has a draft of its own, whose tests are the problem's. */
export const draftKey = (problem?: string) => (problem ? `draft:compare:${problem}` : "draft:compare");

/** Adds a solution to a problem's draft, unless it is there already. */
export function enter(problem: string, solution: Draft["solutions"][number]): void {
  const draft = recall<Draft>(draftKey(problem)) ?? { solutions: [], tests: [], mode: "bench" };
  const known = draft.solutions.some(({ language, code }) => language === solution.language && code === solution.code);
  if (!known) remember(draftKey(problem), { ...draft, solutions: [...draft.solutions, solution] });
}

export const nameAt = (index: number) => String.fromCharCode("A".charCodeAt(0) + index);

const pythonPair = [
  "n = int(input())\ntotal = 0\nfor i in range(1, n + 1):\n    total += i\nprint(total)\n",
  "n = int(input())\nprint(n * (n + 1) // 2)\n",
];

export function firstDraft(language: Language, problem?: Problem): Draft {
  if (problem) {
    const code = problem.starters[language.id] ?? "";
    return { solutions: [{ language: language.id, code }], tests: [], mode: "bench" };
  }
  const blank = examplesOf(language)[0]?.files[0]?.content ?? "";
  const codes = language.id === "python" ? pythonPair : [blank, blank];
  return {
    solutions: codes.map((code) => ({ language: language.id, code })),
    tests: [{ input: "20000", expected: "200010000" }],
    mode: "bench",
  };
}

export function requestOf({ solutions, tests, mode }: Draft, problem?: string): RunRequest {
  const named: Contender[] = solutions.map((solution, index) => ({ ...solution, name: nameAt(index) }));
  if (problem) return { mode, solutions: named, problem };
  // The last line of input ends as a typed one would.
  return { mode, solutions: named, tests: tests.map((test) => ({ ...test, input: test.input.replace(/\n?$/, "\n") })) };
}

/** A copy of the list with one item changed. */
export function changed<T>(items: readonly T[], index: number, change: Partial<T>): T[] {
  return items.map((item, i) => (i === index ? { ...item, ...change } : item));
}

export function without<T>(items: readonly T[], index: number): T[] {
  return items.filter((_, i) => i !== index);
}
