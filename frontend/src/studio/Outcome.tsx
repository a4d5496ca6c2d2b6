import type { Status } from "../api/types";
import { formatScore } from "../i18n/format";
import { statusNames } from "../run/messages";
import { StatusBadge, statusLooks } from "../run/status";

interface OutcomeProps {
  status: Status;
  score: number;
  max_score: number;
  /** Leaves the status to its icon, as a phone always does. */
  compact?: boolean;
}

/** A status with its score. */
export function Outcome({ status, score, max_score, compact }: OutcomeProps) {
  return (
    <span class="row">
      {!compact && (
        <span class="wide-only">
          <StatusBadge status={status} />
        </span>
      )}
      <span class={compact ? undefined : "narrow-only"}>
        <StatusMark status={status} />
      </span>
      {max_score > 0 && status !== "SE" && <span class="muted figures">{formatScore(score, max_score)}</span>}
    </span>
  );
}

export function StatusMark({ status }: { status: Status }) {
  const { tone, icon: Icon } = statusLooks[status];
  return (
    <span class="status-mark" data-tone={tone} role="img" aria-label={statusNames[status]} title={statusNames[status]}>
      <Icon />
    </span>
  );
}
