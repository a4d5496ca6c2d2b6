import { useMemo, useState } from "preact/hooks";
import { useClient } from "../api/client";
import type { Language, Problem, Source, Verdict } from "../api/types";
import { findLanguage } from "../code/findLanguage";
import { Program } from "../code/program";
import { recall, remember } from "../lib/storage";
import type { Run } from "../run/run";
import { useRun } from "../run/useRun";

/** One student's work on one problem, on the site or in an embed. */
export interface Solving {
  problem: Problem;
  languages: readonly Language[];
  /** Absent when the problem takes an answer instead of a program. */
  language?: Language;
  program: Program;
  run?: Run;
  /** Whether there are visible tests to try. */
  canTry: boolean;
  canSubmit: boolean;
  judging: boolean;
  chooseLanguage(id: string): void;
  tryVisible(): void;
  tryOwnInput(): void;
  submit(): void;
  /** Whether restoring a submission would overwrite different work. */
  wouldLoseWork(source: Source): boolean;
  restore(source: Source): void;
}

interface SolvingOptions {
  preferredLanguage?: string;
  onVerdict?(verdict: Verdict, submitted: boolean): void;
}

export function useSolving(problem: Problem, languages: readonly Language[], options: SolvingOptions): Solving {
  const { server } = useClient();
  const { run, start, clear } = useRun();
  const [chosen, setChosen] = useState(() => options.preferredLanguage ?? recall<string>("language"));
  const takesAnswer = problem.kind === "submit_answer";
  const language = takesAnswer ? undefined : (findLanguage(languages, chosen) ?? likeliest(problem, languages));

  const programs = useMemo(() => new Map<string, Program>(), [problem.id]);
  function programIn(wanted: Language | undefined): Program {
    const { id = "text", file = "answer.txt" } = wanted ?? {};
    const starter = { language: id, files: [{ name: file, content: problem.starters[id] ?? "" }] };
    const program = programs.get(id) ?? new Program(starter, `problem:${server}:${problem.id}:${id}`);
    programs.set(id, program);
    return program;
  }
  const program = programIn(language);
  const programFor = (source: Source) => programIn(findLanguage(languages, source.language) ?? language);

  const judging = !!run?.active.value && "submit" in run.task && !run.delayed.value;
  const canSubmit = takesAnswer || !!language?.available;
  const canTry = !takesAnswer && canSubmit && problem.tests.length > 0;
  const reporting = (submitted: boolean) => ({
    onVerdict: (verdict: Verdict) => options.onVerdict?.(verdict, submitted),
  });

  function chooseLanguage(id: string) {
    remember("language", id);
    setChosen(id);
    if (!judging) clear();
  }

  return {
    ...{ problem, languages, language, program, run, canTry, canSubmit, judging, chooseLanguage },
    tryVisible() {
      if (canTry) start({ run: { ...program.source(), problem: problem.id } }, reporting(false));
    },
    tryOwnInput: () => start({ run: program.freeRun() }),
    submit() {
      if (judging || !canSubmit) return;
      const source = takesAnswer ? { answer: program.openFile.value.content } : program.source();
      start({ submit: { ...source, problem: problem.id } }, reporting(true));
    },
    wouldLoseWork: (source) =>
      programFor(source).wouldLoseWork(filesOf(source, programFor(source).openFile.value.name)),
    restore(source) {
      const target = programFor(source);
      target.replace({ files: filesOf(source, target.openFile.value.name), stdin: target.stdin.value });
      if (!takesAnswer) chooseLanguage(target.language);
    },
  };
}

function likeliest(problem: Problem, languages: readonly Language[]): Language | undefined {
  const available = languages.filter((language) => language.available);
  return available.find(({ id }) => problem.starters[id]) ?? available[0] ?? languages[0];
}

/** A submission's files. One that came as bare code or as an answer is given `name`. */
export function filesOf({ files, code, answer }: Source, name: string) {
  const given = files?.length ? files : [{ name: "", content: code ?? answer ?? "" }];
  return given.map((file) => ({ ...file, name: file.name || name }));
}
