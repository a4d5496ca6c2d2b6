import { Sparkles } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useClient } from "../api/client";
import { ApiError, describeError, hasCode } from "../api/errors";
import type { AI, Status } from "../api/types";
import { useAction, useResource } from "../lib/hooks";
import type { Run } from "../run/run";
import { Button } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { common } from "../ui/messages";
import { aboutAI, fetchHint } from "./api";
import { useConsent } from "./consent";
import { t } from "./messages";
import "./ai.css";

const faultless: readonly Status[] = ["OK", "AC", "CANCELLED", "SKIPPED", "SE"];

/** Offers a hint on a run that has failed, if the server gives hints. */
export function Hint({ run }: { run: Run }) {
  const verdict = run.verdict.value;
  if (!verdict || verdict.review || faultless.includes(verdict.status) || "watch" in run.task) return null;
  return <Offer key={run} run={run} />;
}

function Offer({ run }: { run: Run }) {
  const client = useClient();
  const about = useResource("", () => aboutAI(client));
  return about.data?.hints ? <Card run={run} about={about.data} onMoved={about.reload} /> : null;
}

function Card({ run, about, onMoved }: { run: Run; about: AI; onMoved(): void }) {
  const { destination = "", model = "", local } = about;
  const client = useClient();
  const consent = useConsent(destination);
  const [asking, setAsking] = useState(false);
  const [text, setText] = useState<string>();
  const request = useAction(async () => {
    try {
      setText(await fetchHint(client, run, destination));
    } catch (error) {
      if (!hasCode(error, "consent_required")) throw error;
      onMoved();
      setAsking(true);
    }
  });
  // Each step replaces the button that was pressed.
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!asking && !text && !request.busy) return;
    card.current?.focus({ preventScroll: true });
    card.current?.scrollIntoView({ block: "nearest" });
  }, [asking, text, request.busy]);

  function agree() {
    consent.set(true);
    setAsking(false);
    request.start();
  }

  function content() {
    if (asking) {
      return (
        <>
          <strong>{t.consentTitle}</strong>
          <p>{t.consentSent(local ? t.ownServer(new URL(client.server).host) : destination, model)}</p>
          <p class="muted">{t.consentKept}</p>
          <div class="row wrap">
            <Button variant="primary" onClick={agree}>
              {t.agree}
            </Button>
            <Button onClick={() => setAsking(false)}>{common.cancel}</Button>
          </div>
        </>
      );
    }
    const withdraw = consent.given() && (
      <Button variant="quiet" onClick={() => consent.set(false)}>
        {t.withdraw}
      </Button>
    );
    if (text) {
      return (
        <>
          <strong class="row">
            <Sparkles />
            {t.hint}
          </strong>
          <p class="hint-text">{text}</p>
          <div class="row wrap">
            <span class="muted spacer">{t.madeBy(model)}</span>
            {withdraw}
          </div>
        </>
      );
    }
    const ask = () => (consent.given() ? request.start() : setAsking(true));
    return (
      <>
        <div class="row wrap">
          <Button icon={Sparkles} busy={request.busy} onClick={ask}>
            {request.busy ? t.thinking : t.getHint}
          </Button>
          {withdraw}
        </div>
        {!!request.error && <Notice tone="warn">{describe(request.error)}</Notice>}
      </>
    );
  }

  return (
    <section ref={card} class="ai-hint" data-open={asking || !!text} aria-label={t.hint} tabIndex={-1}>
      {content()}
    </section>
  );
}

function describe(error: unknown): string {
  if (hasCode(error, "hint_withheld")) return t.withheld;
  if (!(error instanceof ApiError) || error.code !== "hint_unavailable") return describeError(error);
  return error.retryAfter ? t.busy(error.retryAfter) : t.unavailable;
}
