import { AppWindow, CircleCheck, Clock, Unplug } from "lucide-preact";
import { ApiError, describeError } from "../api/errors";
import type { LTIPlatform } from "../api/types";
import { Button } from "../ui/Button";
import { EmptyState, Notice } from "../ui/feedback";
import { common } from "../ui/messages";
import { closeRegistration } from "./frame";
import { t } from "./messages";
import { causes } from "./refusals";

/** Refusals that opening the activity again mends. */
const PASSING = ["lti_stale", "lti_other_browser", "lti_not_a_launch"];

/** Names the cause in the reader's language, above the server's own words with the particulars. */
export function Refusal({ error }: { error: unknown }) {
  const code = error instanceof ApiError ? error.code : "";
  const cause = (causes as Record<string, string | undefined>)[code];
  const installing = location.pathname === "/lti/register";
  return (
    <div class="course-notice" role="alert">
      <EmptyState icon={Unplug} title={cause ?? t.cannotOpen}>
        {!installing && (cause && !PASSING.includes(code) ? t.showInstructor : t.openAgain)}
      </EmptyState>
      <p class="particulars" lang={cause && "en"}>
        {describeError(error)}
      </p>
    </div>
  );
}

export function NewWindow({ address }: { address: string }) {
  const link = (
    <a class="button primary" href={address} target="_blank" rel="noopener">
      {t.newWindow}
    </a>
  );
  return (
    <div class="course-notice">
      <EmptyState icon={AppWindow} title={t.noStorage} action={link} />
    </div>
  );
}

interface WayBack {
  /** The address of the course, if the platform gave one. */
  back?: string;
}

function BackLink({ back, target }: WayBack & { target: string }) {
  return back ? (
    <a class="button primary" href={back} target={target} rel="noopener">
      {t.backToCourse}
    </a>
  ) : null;
}

export function SessionEnded({ back }: WayBack) {
  return (
    <div class="course-notice" role="alert">
      <EmptyState icon={Clock} title={t.sessionEnded} action={<BackLink back={back} target="_top" />}>
        {t.openAgain}
      </EmptyState>
    </div>
  );
}

/** Stands above the page and leaves it open, since the browser may have refused to keep its drafts. */
export function SessionLapsed({ back }: WayBack) {
  return (
    <Notice tone="bad" action={<BackLink back={back} target="_blank" />}>
      <strong>{t.sessionEnded}</strong>
      <div>{t.openAgain}</div>
    </Notice>
  );
}

export function Registered({ platform: { settings } }: { platform: LTIPlatform }) {
  const close = (
    <Button variant="primary" onClick={closeRegistration}>
      {common.close}
    </Button>
  );
  return (
    <div class="course-notice">
      <EmptyState icon={CircleCheck} title={t.registered(settings.name)} action={close}>
        {t.registeredHint} {settings.deployments.length === 0 && t.deploymentLater}
      </EmptyState>
    </div>
  );
}
