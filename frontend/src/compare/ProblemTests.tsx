import { ChevronLeft } from "lucide-preact";
import type { Problem } from "../api/types";
import { problemPath } from "../problems/api";
import { t } from "./messages";

/** Stands in for the list of tests when they are a problem's. */
export function ProblemTests({ problem }: { problem: Problem }) {
  return (
    <>
      <p>{t.problemTests(problem.title, problem.tests.length)}</p>
      <p class="muted">{t.idle}</p>
    </>
  );
}

export function BackToProblem({ problem }: { problem: Problem }) {
  return (
    <a class="button quiet wide-only" href={problemPath(problem.id)}>
      <ChevronLeft />
      {t.backToProblem}
    </a>
  );
}
