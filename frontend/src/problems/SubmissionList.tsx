import { ChevronRight, History } from "lucide-preact";
import { useState } from "preact/hooks";
import { ReviewBadge } from "../ai/ReviewNotice";
import { useClient } from "../api/client";
import type { Source, SubmissionSummary } from "../api/types";
import { findLanguage } from "../code/findLanguage";
import { useReplace } from "../code/useReplace";
import { formatDate, formatScore } from "../i18n/format";
import { useResource } from "../lib/hooks";
import { StatusBadge } from "../run/status";
import { Button } from "../ui/Button";
import { Badge, EmptyState } from "../ui/feedback";
import { Loaded } from "../ui/Loaded";
import { listOwnSubmissions } from "./api";
import { t } from "./messages";
import { SubmissionDialog } from "./SubmissionDialog";
import type { Solving } from "./useSolving";
import "./list.css";

/** The student's earlier submissions to a problem, newest first. */
export function SubmissionList({ solving, onRestore }: { solving: Solving; onRestore(): void }) {
  const [opened, setOpened] = useState<SubmissionSummary>();
  const [confirmation, replace] = useReplace();

  function restore(source: Source) {
    setOpened(undefined);
    replace(solving.wouldLoseWork(source), () => {
      solving.restore(source);
      onRestore();
    });
  }

  return (
    <>
      <SubmissionPage key={solving.judging} solving={solving} onOpen={setOpened} />
      {opened && <SubmissionDialog summary={opened} onRestore={restore} onClose={() => setOpened(undefined)} />}
      {confirmation}
    </>
  );
}

interface SubmissionPageProps {
  solving: Solving;
  after?: string;
  onOpen(submission: SubmissionSummary): void;
}

function SubmissionPage({ solving, after, onOpen }: SubmissionPageProps) {
  const client = useClient();
  const page = useResource(solving.problem.id, () => listOwnSubmissions(client, solving.problem.id, after));
  const [continued, setContinued] = useState(false);

  if (!after && page.data?.submissions.length === 0) {
    return (
      <EmptyState icon={History} title={t.noSubmissions}>
        {t.noSubmissionsHint}
      </EmptyState>
    );
  }
  return (
    <Loaded resource={page}>
      {({ submissions, next }) => (
        <>
          <ul class="item-list submissions">
            {submissions.map((each) => (
              <li key={each.run_id}>
                <button type="button" onClick={() => onOpen(each)}>
                  <span class="submission-facts">
                    <span class="spacer">
                      {each.review && <ReviewBadge outcome={each.review} />}
                      {!each.review &&
                        (each.verdict ? <StatusBadge status={each.verdict} /> : <Badge>{t.judging}</Badge>)}
                    </span>
                    <span class="muted">{findLanguage(solving.languages, each.language)?.name}</span>
                    <span class="muted figures">{formatDate(each.created_at)}</span>
                  </span>
                  <span class="figures item-score">
                    {each.max_score > 0 && formatScore(each.score, each.max_score)}
                  </span>
                  <ChevronRight />
                </button>
              </li>
            ))}
          </ul>
          {next && continued && <SubmissionPage solving={solving} after={next} onOpen={onOpen} />}
          {next && !continued && (
            <Button variant="quiet" onClick={() => setContinued(true)}>
              {t.older}
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}
