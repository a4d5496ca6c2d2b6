import type { Status, Verdict } from "../api/types";

/** The Verdict of a run that ended before its case. */
export const unjudged = (status: Status, compile_output = ""): Verdict => ({
  status,
  score: 0,
  max_score: 0,
  passed: 0,
  total: 0,
  time_ms: 0,
  memory_kb: 0,
  compile_output,
  message: "",
  groups: [],
  cases: [],
});
