import { useEffect } from "preact/hooks";
import { useClient } from "../api/client";
import { judgesOf } from "../browser/judges";
import type { Program } from "../code/program";
import { type Runner, useRun } from "./useRun";

/** As useRun, but free runs move to the browser. Editing the program, or running it, starts loading its interpreter. */
export function useFreeRun(program: Program): Runner {
  const client = useClient();
  const runner = useRun();
  useEffect(() => {
    const opened = program.files.peek();
    return program.files.subscribe((files) => files !== opened && judgesOf(client).prepare(program.language));
  }, [program]);
  return { ...runner, start: (task, options) => runner.start(task, { ...options, portable: true }) };
}
