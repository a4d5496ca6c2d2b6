import type { Review, ReviewOutcome } from "../api/types";
import type { Run } from "../run/run";
import { Badge, Notice, type Tone } from "../ui/feedback";
import { outcomeNames, t } from "./messages";
import "./ai.css";

/** Says why review kept a program from running. */
export function ReviewNotice({ review, submitted }: { review: Review; submitted?: boolean }) {
  if (!review.rejected) return <Notice tone="warn">{t.unreviewed}</Notice>;
  return (
    <Notice tone="bad">
      <div class="ai-rejection">
        <strong>{t.rejected}</strong>
        {review.reason && <p>{t.reason(review.reason)}</p>}
        <p>{submitted ? t.appealSubmission : t.appeal}</p>
      </div>
    </Notice>
  );
}

/** Tells the author of a submission whose review is delayed that they need not wait with it. */
export function HeldNotice({ run }: { run: Run }) {
  return run.active.value && run.delayed.value ? <Notice>{t.held}</Notice> : null;
}

const tones: Record<ReviewOutcome, Tone> = { held: "warn", passed: "good", rejected: "bad", released: "accent" };

export function ReviewBadge({ outcome }: { outcome: ReviewOutcome }) {
  return <Badge tone={tones[outcome]}>{outcomeNames[outcome]}</Badge>;
}
