import { Code, Play, ShieldCheck, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { useClient } from "../api/client";
import { path } from "../api/http";
import type { Reviews as Page, ReviewEntry, ReviewedText } from "../api/types";
import { formatDate } from "../i18n/format";
import { outlastingFailure, useAction, useResource } from "../lib/hooks";
import { usePolled } from "../lib/poll";
import { Button } from "../ui/Button";
import { useConfirm } from "../ui/confirm";
import { Dialog } from "../ui/Dialog";
import { Badge, EmptyState, Notice } from "../ui/feedback";
import { Select } from "../ui/form";
import { ErrorNotice, Loaded } from "../ui/Loaded";
import { Panel } from "../ui/layout";
import { aboutAI } from "./api";
import { t, threatNames } from "./logMessages";
import { outcomeNames } from "./messages";
import { ReviewBadge } from "./ReviewNotice";
import "./reviews.css";

const outcomes = ["held", "rejected", "released", "passed"] as const;
const REFRESH_MS = 10_000;

/** The admin's log of AI review. */
export function Reviews() {
  const client = useClient();
  const about = useResource("", () => aboutAI(client)).data;
  const [{ only, pages }, setView] = useState({ only: "", pages: 1 });
  const list = usePolled(only, REFRESH_MS, async () => {
    const all = await client.pages<Page>(pages, "reviews", { only });
    return { reviews: all.flatMap(({ reviews }) => reviews), next: all.at(-1)?.next };
  });

  function showMore() {
    setView({ only, pages: pages + 1 });
    list.reload();
  }
  const filters = [
    { value: "", label: t.all },
    ...outcomes.map((value) => ({ value, label: outcomeNames[value] })),
    { value: "banned", label: t.bans },
  ];
  const head = (
    <div class="row spacer list-tools">
      <Select
        label={t.show}
        hideLabel
        value={only}
        options={filters}
        onChange={(only) => setView({ only, pages: 1 })}
      />
    </div>
  );
  return (
    <>
      {about && <Notice>{about.review ? t.on(about.model ?? "", about.destination ?? "") : t.off}</Notice>}
      <Panel label={t.log} head={head}>
        <Loaded resource={outlastingFailure(list)}>
          {({ reviews }) =>
            reviews.length === 0 ? (
              <EmptyState icon={ShieldCheck} title={t.empty} />
            ) : (
              <ul class="reviews">
                {reviews.map((review) => (
                  <Entry key={review.id} review={review} onChange={list.reload} />
                ))}
              </ul>
            )
          }
        </Loaded>
        {list.data?.next && (
          <Button variant="quiet" onClick={showMore}>
            {t.older}
          </Button>
        )}
      </Panel>
    </>
  );
}

function Entry({ review, onChange }: { review: ReviewEntry; onChange(): void }) {
  const { id, user, outcome, problem, threat, injections } = review;
  const client = useClient();
  const [reading, setReading] = useState(false);
  const [confirmation, confirm] = useConfirm();
  const action = useAction((method: "POST" | "DELETE", part: string) =>
    client.json({ method, path: path`reviews/${id}/${part}` }).finally(onChange),
  );
  const release = () =>
    confirm({
      title: t.release,
      warning: review.submission ? t.releaseSubmission : t.releaseRun,
      action: t.release,
      onConfirm: () => action.start("POST", "release"),
    });
  const facts = [
    formatDate(review.created_at),
    problem ? t.submissionTo(problem) : t.run,
    threat && threatNames[threat],
    review.released_by && t.releasedBy(review.released_by),
    review.banned && !review.ban_in_force && t.unbanned(review.unbanned_by),
  ];
  return (
    <li>
      <div class="review-text">
        <div class="row wrap">
          <strong>{user.name || user.username || t.guest}</strong>
          <code class="muted">{user.username || review.address}</code>
          <ReviewBadge outcome={outcome} />
          {review.ban_in_force && <Badge tone="bad">{t.banned}</Badge>}
        </div>
        {review.reason && <p>{review.reason}</p>}
        {injections.length > 0 && <p>{t.injections(injections.join(", "))}</p>}
        <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
        <ErrorNotice error={action.error} />
      </div>
      <div class="row wrap">
        {outcome !== "passed" && (
          <Button variant="quiet" icon={Code} onClick={() => setReading(true)}>
            {t.code}
          </Button>
        )}
        {(outcome === "held" || outcome === "rejected") && (
          <Button icon={Play} onClick={release}>
            {t.release}
          </Button>
        )}
        {review.ban_in_force && (
          <Button icon={Undo2} onClick={() => action.start("DELETE", "ban")}>
            {t.unban}
          </Button>
        )}
      </div>
      {reading && <TextDialog id={id} onClose={() => setReading(false)} />}
      {confirmation}
    </li>
  );
}

function TextDialog({ id, onClose }: { id: number; onClose(): void }) {
  const client = useClient();
  const resource = useResource(String(id), () => client.get<ReviewedText>(path`reviews/${id}/text`));
  return (
    <Dialog title={t.reviewedCode} wide onClose={onClose}>
      <Loaded resource={resource}>{({ text }) => <pre class="reviewed-text">{text}</pre>}</Loaded>
    </Dialog>
  );
}
