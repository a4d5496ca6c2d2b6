import { useEffect, useRef, useState } from "preact/hooks";
import { Hint } from "../ai/Hint";
import { HeldNotice, ReviewNotice } from "../ai/ReviewNotice";
import type { Case, Verdict } from "../api/types";
import type { SourceLinks } from "../console/LinkedText";
import { formatNumber } from "../i18n/format";
import { Explanation } from "../learn/Explanation";
import { statusNames } from "../run/messages";
import type { Run } from "../run/run";
import { Activity, statusLooks, Usage } from "../run/status";
import { Notice } from "../ui/feedback";
import { ErrorNotice } from "../ui/Loaded";
import { CaseDetail } from "./CaseDetail";
import { CaseGrid } from "./CaseGrid";
import { t } from "./messages";
import { Sample } from "./Sample";
import "./results.css";

/** A test run or a submission, live. */
export function RunResults({ run, links }: { run: Run; links?: SourceLinks }) {
  if (run.error.value) return <ErrorNotice error={run.error.value} />;
  return <Results verdict={run.verdict.value} run={run} links={links} unscored={"run" in run.task} />;
}

interface ResultsProps {
  verdict?: Verdict;
  /** Supplies the cases until there is a verdict. */
  run?: Run;
  links?: SourceLinks;
  /** A trial on the visible tests earns no score, and showing one would mislead. */
  unscored?: boolean;
}

/** A verdict, test by test. */
export function Results({ verdict, run, links, unscored }: ResultsProps) {
  const [choice, setChoice] = useState<{ index: number; run?: Run }>();
  const all = verdict?.cases ?? run?.cases.value ?? [];
  const cases = unscored ? all.map((test) => ({ ...test, group: undefined, max_score: undefined })) : all;
  const total = verdict ? cases.length : (run?.total.value ?? 0);
  const selected = choice && choice.run === run ? choice.index : verdict && mostTelling(cases);
  const detail = selected === undefined ? undefined : cases[selected];
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (choice) root.current?.querySelector(".case-head + *")?.scrollIntoView({ block: "nearest" });
  }, [choice]);
  if (verdict?.review) return <ReviewNotice review={verdict.review} submitted={!unscored} />;
  const message = verdict?.message !== detail?.message && verdict?.message;
  return (
    <div ref={root} class="stack">
      <div class="summary" role="status">
        {verdict ? <Summary verdict={verdict} unscored={unscored} /> : run && <Activity run={run} />}
        {!verdict && total > 0 && (
          <span class="muted figures" aria-hidden="true">
            {t.progress(cases.length, total)}
          </span>
        )}
      </div>
      {message && <Notice>{message}</Notice>}
      {run && <HeldNotice run={run} />}
      {verdict?.status === "CE" && <Explanation compileOutput={verdict.compile_output} />}
      {verdict?.status === "CE" && <Sample label={t.compiler} text={verdict.compile_output} links={links} />}
      {Math.max(total, cases.length) > 0 && (
        <CaseGrid
          cases={cases}
          groups={unscored ? [] : (verdict?.groups ?? [])}
          waiting={Math.max(0, total - cases.length)}
          selected={selected}
          onSelect={(index) => setChoice({ index, run })}
        />
      )}
      {detail && <CaseDetail test={detail} links={links} run={run} />}
      {run && <Hint run={run} />}
      {verdict?.status !== "CE" && verdict?.compile_output && (
        <Sample label={t.compiler} text={verdict.compile_output} links={links} />
      )}
    </div>
  );
}

/** The failed case to show first: one that the student can read, if there is any. */
function mostTelling(cases: readonly Case[]): number | undefined {
  const failed = ({ status }: Case) => status !== "AC" && status !== "OK" && status !== "SKIPPED";
  return [cases.findIndex((test) => failed(test) && !test.hidden), cases.findIndex(failed)].find((index) => index >= 0);
}

function Summary({ verdict, unscored }: { verdict: Verdict; unscored?: boolean }) {
  const { tone, icon: Icon } = statusLooks[verdict.status];
  return (
    <>
      <span class="summary-icon" data-tone={tone}>
        <Icon />
      </span>
      <div class="spacer">
        <strong data-tone={tone}>{statusNames[verdict.status]}</strong>
        <div class="summary-facts muted">
          {verdict.cases.length > 0 && <span>{t.passed(verdict.passed, verdict.total)}</span>}
          <Usage of={verdict} />
        </div>
      </div>
      {!unscored && verdict.max_score > 0 && verdict.status !== "SE" && (
        <span class="summary-score figures" title={t.score}>
          <b>{formatNumber(verdict.score)}</b> / {formatNumber(verdict.max_score)}
        </span>
      )}
    </>
  );
}
