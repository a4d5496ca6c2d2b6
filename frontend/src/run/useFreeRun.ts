import { useEffect } from "preact/hooks";
import { type Client, useClient } from "../api/client";
import { Judges } from "../browser/judges";
import type { Program } from "../code/program";
import { type Runner, useRun } from "./useRun";

/** All of a page's snippets share its interpreters. */
const judgesOf = new WeakMap<Client, Judges>();

/** As useRun, but free runs move to the browser. Editing the program, or running it, starts loading its interpreter. */
export function useFreeRun(program: Program): Runner {
  const client = useClient();
  const runner = useRun();
  const judges = judgesOf.get(client) ?? new Judges(client);
  judgesOf.set(client, judges);
  useEffect(() => {
    const opened = program.files.peek();
    return program.files.subscribe((files) => files !== opened && judges.prepare(program.language));
  }, [program]);
  return { ...runner, start: (task, options) => runner.start(task, { ...options, judges }) };
}
