import { Gauge } from "lucide-preact";
import type { Solving } from "../problems/useSolving";
import { enter } from "./draft";
import { t } from "./messages";

/** Takes the program being written to the comparison on its problem's visible tests. */
export function CompareLink({ solving: { problem, program, canTry } }: { solving: Solving }) {
  const [file, ...others] = program.files.value;
  if (!canTry || !file || others.length > 0) return null;
  return (
    <a
      class="button quiet wide-only"
      href={`/compare?${new URLSearchParams({ problem: problem.id })}`}
      onClick={() => enter(problem.id, { language: program.language, code: file.content })}
    >
      <Gauge />
      {t.compareSpeed}
    </a>
  );
}
