import { useLayoutEffect, useMemo } from "preact/hooks";
import { useClient } from "../api/client";
import type { Cards, Case, Failure, Status } from "../api/types";
import { locale } from "../i18n/locale";
import { useResource } from "../lib/hooks";
import type { Run } from "../run/run";
import { Card } from "./Card";

const BLAMELESS: readonly Status[] = ["OK", "AC", "SKIPPED", "CANCELLED", "SE"];
/** How much of the end of a long error output is sent. */
const TAIL = 16 << 10;

interface ExplanationProps {
  compileOutput?: string;
  test?: Case;
  /** Called when cards have arrived, and have moved what is around them. */
  onShown?(): void;
}

/** The cards for a compiler's output or a failed case. The server matches them, wherever the program ran. */
export function Explanation({ compileOutput, test, onShown }: ExplanationProps) {
  const client = useClient();
  const lang = locale.value;
  const body = useMemo(() => failureOf(compileOutput, test), [compileOutput, test]);
  const key = useMemo(() => lang + JSON.stringify(body), [lang, body]);
  // A card is an extra: without a server, or with a busy one, there is simply none.
  const { data } = useResource(key, async () =>
    body ? client.json<Cards>({ method: "POST", path: "explanations", query: { lang }, body }) : undefined,
  );
  useLayoutEffect(() => {
    if (data?.cards.length) onShown?.();
  }, [data]);
  return (
    <>
      {data?.cards.map((card) => (
        <Card key={card.id} card={card} />
      ))}
    </>
  );
}

/** The cards for a free run that crashed or passed a limit. */
export function RunExplanation({ run, onShown }: { run: Run; onShown(): void }) {
  const only = run.verdict.value?.cases[0];
  // A Verdict keeps the start of a long text, and a stack trace is at the end.
  const test = useMemo(
    () => (only?.truncated ? { ...only, stderr: run.transcript.text("stderr").slice(-TAIL) } : only),
    [only],
  );
  return <Explanation test={test} onShown={onShown} />;
}

/** Leaves out what no card depends on. */
function failureOf(compileOutput?: string, test?: Case): Failure | undefined {
  if (compileOutput) return { compile_output: compileOutput };
  if (!test || BLAMELESS.includes(test.status)) return undefined;
  const { status, message, hidden, feedback, truncated } = test;
  const facts = { name: "", time_ms: 0, memory_kb: 0, exit_code: 0, status, message, hidden, feedback, truncated };
  const compared = status === "WA" && !truncated ? { stdout: test.stdout, expected: test.expected } : { stdout: "" };
  return { case: { ...facts, ...compared, stderr: status === "RE" ? test.stderr : "" } };
}
