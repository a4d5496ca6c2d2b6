import { ReviewNotice } from "../ai/ReviewNotice";
import type { Placing, Rank, Statistics } from "../api/types";
import { formatDuration, formatMemory, formatNumber } from "../i18n/format";
import { CaseDetail } from "../results/CaseDetail";
import { t as results } from "../results/messages";
import { Sample } from "../results/Sample";
import type { Run } from "../run/run";
import { Activity, StatusBadge } from "../run/status";
import { Badge, Notice, type Tone } from "../ui/feedback";
import { ErrorNotice } from "../ui/Loaded";
import { t } from "./messages";
import "../results/results.css";

const tones: Record<Rank, Tone> = {
  REFERENCE: "accent",
  FASTER: "good",
  SIMILAR: "good",
  SLOWER: "warn",
  MUCH_SLOWER: "bad",
};

const formatTime = (ms: number) =>
  ms < 1 ? `${formatNumber(ms * 1000, 1)}\u00a0${t.microseconds}` : formatDuration(ms);

/** A comparison, live. */
export function Ranking({ run }: { run: Run }) {
  const verdict = run.verdict.value;
  if (run.error.value) return <ErrorNotice error={run.error.value} />;
  if (!verdict) {
    return (
      <div class="stack">
        <div role="status">
          <Activity run={run} />
        </div>
        <progress class="compare-progress" aria-label={t.progress} value={run.done.value} max={run.total.value || 1} />
      </div>
    );
  }
  if (verdict.review) return <ReviewNotice review={verdict.review} />;
  if (!verdict.comparison) {
    return (
      <div role="status">
        <StatusBadge status={verdict.status} /> {verdict.message}
      </div>
    );
  }
  const { solutions, in_process, mixed_engines, shortened } = verdict.comparison;
  const longest = Math.max(...solutions.map(({ statistics }) => statistics?.median_ms ?? 0));
  const wantedCalls = "run" in run.task && run.task.run.mode === "microbench";
  return (
    <>
      <p class="muted" role="status">
        {t.ranked(verdict.passed, verdict.total)}
      </p>
      {mixed_engines && <Notice tone="warn">{t.mixed}</Notice>}
      {wantedCalls && !in_process && <Notice>{t.wholeRuns}</Notice>}
      {shortened && <Notice>{t.shortened}</Notice>}
      <ol class="placings">
        {solutions.map((placing) => (
          <Entry key={placing.name} placing={placing} longest={longest} />
        ))}
      </ol>
    </>
  );
}

function Entry({ placing, longest }: { placing: Placing; longest: number }) {
  const { name, rank, statistics, engine } = placing;
  const tone = rank && tones[rank];
  return (
    <li class="stack">
      <div class="row">
        <strong>{t.solution(name)}</strong>
        {!rank && <Badge>{t.unranked}</Badge>}
        {rank && <Badge tone={tone}>{statistics?.relative === 1 ? t.fastest : t[rank]}</Badge>}
        <span class="spacer" />
        {statistics && <span class="muted figures">×{formatNumber(statistics.relative)}</span>}
        {statistics && <strong class="figures">{formatTime(statistics.median_ms)}</strong>}
      </div>
      {statistics && (
        <>
          <div class="placing-bar" data-tone={tone} style={{ width: `${(100 * statistics.median_ms) / longest}%` }} />
          <Figures of={statistics} engine={engine === "wasm" ? "WebAssembly" : t.native} />
        </>
      )}
      {placing.compile_output && <Sample label={results.compiler} text={placing.compile_output} />}
      {placing.message && placing.message !== placing.case?.message && <Notice>{placing.message}</Notice>}
      {placing.case && <CaseDetail test={placing.case} />}
    </li>
  );
}

function Figures({ of, engine }: { of: Statistics; engine: string }) {
  const figures = [
    [t.min, formatTime(of.min_ms)],
    [t.mean, formatTime(of.mean_ms)],
    [t.max, formatTime(of.max_ms)],
    [t.stdev, formatTime(of.stdev_ms)],
    [t.runs, formatNumber(of.runs)],
    of.heap_bytes ? [t.heap, formatMemory(Math.ceil(of.heap_bytes / 1024))] : [t.memory, formatMemory(of.memory_kb)],
    [t.work, of.work ? formatNumber(of.work) : "—"],
    [t.engine, engine],
  ];
  return (
    <dl class="placing-figures">
      {figures.map(([label, value]) => (
        <div key={label}>
          <dt class="muted">{label}</dt>
          <dd class="figures">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
