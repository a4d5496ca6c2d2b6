import type { Person, Status } from "../api/types";
import { formatScore } from "../i18n/format";
import { StatusBadge } from "../run/status";
import { t } from "./messages";

export function personName({ id, username, name }: Person): string {
  return name || username || t.guest(id.slice(0, 8));
}

/** A status with its score. */
export function Outcome({ status, score, max_score }: { status: Status; score: number; max_score: number }) {
  return (
    <span class="row">
      <StatusBadge status={status} />
      {max_score > 0 && status !== "SE" && <span class="muted figures">{formatScore(score, max_score)}</span>}
    </span>
  );
}
