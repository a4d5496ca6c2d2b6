import { useEffect, useState } from "preact/hooks";
import { useClient } from "../api/client";
import { Run, type RunOptions, type Task } from "./run";

export interface Runner {
  /** The latest run, finished or not. */
  run?: Run;
  start(task: Task, options?: RunOptions): void;
  clear(): void;
}

/** Holds one run at a time. Starting another, or leaving the page, abandons it. */
export function useRun(): Runner {
  const client = useClient();
  const [run, setRun] = useState<Run>();
  useEffect(() => () => run?.abandon(), [run]);
  return {
    run,
    start(task, options) {
      run?.abandon();
      setRun(new Run(client, task, options));
    },
    clear: () => setRun(undefined),
  };
}
