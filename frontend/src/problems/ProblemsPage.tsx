import { Circle, CircleCheck, CircleDotDashed, ListChecks } from "lucide-preact";
import { useClient } from "../api/client";
import type { ProblemSummary } from "../api/types";
import { formatScore } from "../i18n/format";
import { useResource } from "../lib/hooks";
import { EmptyState } from "../ui/feedback";
import { Loaded } from "../ui/Loaded";
import { Page, Panel } from "../ui/layout";
import { listProblems, problemPath } from "./api";
import { t } from "./messages";
import { ProblemList, ProblemName, useSearch } from "./ProblemList";
import { RuleBadges } from "./RuleBadges";

export default function ProblemsPage() {
  const client = useClient();
  const list = useResource("problems", () => listProblems(client));
  const all = list.data?.problems ?? [];
  const [search, found] = useSearch(all);
  const solved = all.filter(({ standing }) => standing?.status === "AC").length;

  function content() {
    if (all.length === 0) {
      return (
        <EmptyState icon={ListChecks} title={t.noProblems}>
          {t.noProblemsHint}
        </EmptyState>
      );
    }
    return (
      <ProblemList problems={found} pathOf={problemPath}>
        {(problem) => <ProblemRow problem={problem} />}
      </ProblemList>
    );
  }

  return (
    <Page title={t.problems} lead={all.length > 0 ? t.solvedCount(solved, all.length) : "\u00a0"} actions={search}>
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
  const { standing } = problem;
  const progress = !standing ? "untried" : standing.status === "AC" ? "solved" : "tried";
  const { icon: Icon, tone } = progressLooks[progress];
  return (
    <>
      <span class={`progress ${progress}`} data-tone={tone} role="img" aria-label={t[progress]}>
        <Icon />
      </span>
      <ProblemName problem={problem}>
        <RuleBadges problem={problem} />
      </ProblemName>
      {standing && <span class="muted figures wide-only">{t.attempts(standing.attempts)}</span>}
      {standing && <span class="figures item-score">{formatScore(standing.score, standing.max_score)}</span>}
    </>
  );
}
