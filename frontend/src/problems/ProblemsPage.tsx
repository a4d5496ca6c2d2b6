import { ChevronRight, Circle, CircleCheck, CircleDotDashed, ListChecks, SearchX } from "lucide-preact";
import { useState } from "preact/hooks";
import { useClient } from "../api/client";
import type { ProblemSummary } from "../api/types";
import { formatScore } from "../i18n/format";
import { useResource } from "../lib/hooks";
import { EmptyState } from "../ui/feedback";
import { TextField } from "../ui/form";
import { Loaded } from "../ui/Loaded";
import { Page, Panel } from "../ui/layout";
import { listProblems, problemPath } from "./api";
import { t } from "./messages";
import { RuleBadges } from "./RuleBadges";
import "./list.css";

export default function ProblemsPage() {
  const client = useClient();
  const list = useResource("problems", () => listProblems(client));
  const [search, setSearch] = useState("");
  const all = list.data?.problems ?? [];
  const wanted = search.trim().toLowerCase();
  const shown = all.filter(({ id, title }) => `${title} ${id}`.toLowerCase().includes(wanted));
  const solved = all.filter(({ standing }) => standing?.status === "AC").length;

  function content() {
    if (all.length === 0) {
      return (
        <EmptyState icon={ListChecks} title={t.noProblems}>
          {t.noProblemsHint}
        </EmptyState>
      );
    }
    if (shown.length === 0) return <EmptyState icon={SearchX} title={t.noMatches} />;
    return (
      <ul class="item-list">
        {shown.map((problem) => (
          <ProblemRow key={problem.id} problem={problem} />
        ))}
      </ul>
    );
  }

  return (
    <Page
      title={t.problems}
      lead={all.length > 0 ? t.solvedCount(solved, all.length) : "\u00a0"}
      actions={
        <TextField
          type="search"
          label={t.search}
          hideLabel
          placeholder={t.search}
          value={search}
          onChange={setSearch}
        />
      }
    >
      <Panel label={t.allProblems}>
        <Loaded resource={list}>{content}</Loaded>
      </Panel>
    </Page>
  );
}

const progressLooks = {
  solved: { icon: CircleCheck, tone: "good" },
  tried: { icon: CircleDotDashed, tone: "warn" },
  untried: { icon: Circle, tone: "neutral" },
};

function ProblemRow({ problem }: { problem: ProblemSummary }) {
  const { id, title, standing } = problem;
  const progress = !standing ? "untried" : standing.status === "AC" ? "solved" : "tried";
  const { icon: Icon, tone } = progressLooks[progress];
  return (
    <li>
      <a href={problemPath(id)}>
        <span class={`progress ${progress}`} data-tone={tone} role="img" aria-label={t[progress]}>
          <Icon />
        </span>
        <span class="problem-name">
          <strong>{title || id}</strong>
          <code class="wide-only">{id}</code>
          <RuleBadges problem={problem} />
        </span>
        {standing && <span class="muted figures wide-only">{t.attempts(standing.attempts)}</span>}
        {standing && <span class="figures item-score">{formatScore(standing.score, standing.max_score)}</span>}
        <ChevronRight />
      </a>
    </li>
  );
}
