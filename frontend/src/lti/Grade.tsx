import { useClient } from "../api/client";
import type { LTIGrade, LTIGrades } from "../api/types";
import { formatNumber } from "../i18n/format";
import { outlastingFailure, type Resource } from "../lib/hooks";
import { usePolled } from "../lib/poll";
import { Badge } from "../ui/feedback";
import { t } from "./messages";

const REFRESH_MS = 5000;

/** The grades of the launched activity that the person may see, kept up to date. */
export function useGrades(problem: string): Resource<LTIGrades> {
  const client = useClient();
  const grades = usePolled(problem, REFRESH_MS, () => client.get<LTIGrades>("lti/grades"));
  return outlastingFailure(grades);
}

export function formatPercent({ percent }: LTIGrade): string {
  return percent === undefined ? "—" : `${formatNumber(percent)}%`;
}

export function Delivery({ grade: { percent, delivered, retry_at } }: { grade: LTIGrade }) {
  if (percent === undefined) return null;
  if (delivered) return <Badge tone="good">{t.delivered}</Badge>;
  return retry_at ? <Badge tone="warn">{t.delayed}</Badge> : <Badge>{t.sending}</Badge>;
}

export function OwnGrade({ problem }: { problem: string }) {
  const grade = useGrades(problem).data?.grades[0];
  return (
    <span class="row" role="status">
      {grade?.percent !== undefined && <span class="figures">{t.yourGrade(formatPercent(grade))}</span>}
      {grade && <Delivery grade={grade} />}
    </span>
  );
}
