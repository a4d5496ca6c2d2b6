import { EyeOff } from "lucide-preact";
import type { Case } from "../api/types";
import type { SourceLinks } from "../console/LinkedText";
import { formatScore } from "../i18n/format";
import { Explanation } from "../learn/Explanation";
import type { Run } from "../run/run";
import { StatusBadge, statusLooks, Usage } from "../run/status";
import { StepTestButton } from "../trace/StepButton";
import { LazyPlayer } from "../turtle/LazyPlayer";
import { Notice } from "../ui/feedback";
import { Diff } from "./Diff";
import { t } from "./messages";
import { Sample } from "./Sample";

/** All that is known of one test. With the run that it came from, it can be stepped through. */
export function CaseDetail({ test, links, run }: { test: Case; links?: SourceLinks; run?: Run }) {
  const { status, input, expected, stdout, stderr, message } = test;
  const mismatch = (status === "WA" || status === "PARTIAL") && expected !== undefined;
  const withheld = test.hidden && !input && !stdout && !stderr;
  return (
    <section class="case-detail" aria-label={t.test(test.name)}>
      <div class="row case-head">
        <strong>{t.test(test.name)}</strong>
        <StatusBadge status={status} />
        <span class="spacer" />
        {!!test.max_score && <span class="muted figures">{formatScore(test.score ?? 0, test.max_score)}</span>}
        <Usage of={test} />
        {run && <StepTestButton run={run} test={test} />}
      </div>
      {message && <Notice tone={statusLooks[status].tone}>{message}</Notice>}
      {withheld && (
        <p class="row muted">
          <EyeOff />
          {t.hidden}
        </p>
      )}
      {/* Staff see a hidden test whole, and its card would speak of what is not shown. */}
      {(withheld || !test.hidden) && <Explanation test={test} />}
      {stderr && <Sample label={t.stderr} text={stderr} links={links} />}
      {!withheld && status !== "SKIPPED" && (
        <div class="samples">
          {input && <Sample label={t.input} text={input} />}
          {mismatch && <Diff expected={expected} actual={stdout} explained={!!message} />}
          {!mismatch && expected && <Sample label={t.expected} text={expected} />}
          {!mismatch && <Sample label={t.actual} text={stdout} />}
        </div>
      )}
      {test.drawing && <LazyPlayer drawing={test.drawing} />}
      {test.judge_message && <Sample label={t.forAuthors} text={test.judge_message} />}
      {test.truncated && <p class="muted">{t.truncated}</p>}
    </section>
  );
}
