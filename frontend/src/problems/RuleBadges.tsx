import { useClient } from "../api/client";
import type { ProblemSummary } from "../api/types";
import { formatDate } from "../i18n/format";
import { Badge } from "../ui/feedback";
import { t } from "./messages";

/** Whatever limits who may submit to a problem, and when. */
export function RuleBadges({ problem: { state, rules, standing } }: { problem: ProblemSummary }) {
  const user = useClient().account.user.value;
  const { opens_at, due_at, max_attempts, require_sign_in } = rules;
  const past = (date: string) => Date.parse(date) < Date.now();
  return (
    <>
      {state !== "published" && <Badge>{t[state]}</Badge>}
      {opens_at && !past(opens_at) && <Badge tone="warn">{t.opens(formatDate(opens_at))}</Badge>}
      {due_at && <Badge tone={past(due_at) ? "bad" : "neutral"}>{t.due(formatDate(due_at))}</Badge>}
      {!!max_attempts && <Badge>{t.attemptsLeft(Math.max(0, max_attempts - (standing?.attempts ?? 0)))}</Badge>}
      {!user && (require_sign_in || !!max_attempts) && <Badge tone="accent">{t.signInRequired}</Badge>}
    </>
  );
}
