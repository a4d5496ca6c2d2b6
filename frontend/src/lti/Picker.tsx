import { Check, ChevronLeft, Pencil } from "lucide-preact";
import { useLocation } from "preact-iso";
import { useClient } from "../api/client";
import { hasCode } from "../api/errors";
import type { LTILink } from "../api/types";
import { useAction, useResource } from "../lib/hooks";
import { listProblems, problemPath } from "../problems/api";
import { ProblemList, ProblemName, useSearch } from "../problems/ProblemList";
import { Button, LinkButton } from "../ui/Button";
import { Badge, Notice } from "../ui/feedback";
import { ErrorNotice, Loaded } from "../ui/Loaded";
import { Page, Panel } from "../ui/layout";
import { common } from "../ui/messages";
import { returnLink } from "./frame";
import { t } from "./messages";

export const PICKER = "/picker";

/** Stays above the picker's pages, and offers whichever problem is being tried or written. */
export function PickerBar() {
  const client = useClient();
  const { path } = useLocation();
  const id = path.split("/")[2];
  const choose = useAction(async (problem?: string) =>
    returnLink(await client.post<LTILink>("lti/links", { problem })),
  );
  return (
    <>
      <div class="row wrap course-bar">
        {path !== PICKER && (
          <LinkButton href={PICKER} variant="quiet" icon={ChevronLeft}>
            {t.allProblems}
          </LinkButton>
        )}
        <span class="spacer" />
        <Button variant="quiet" onClick={() => choose.start()}>
          {common.cancel}
        </Button>
        {id && (
          <Button
            variant="primary"
            icon={Check}
            busy={choose.busy}
            onClick={() => choose.start(decodeURIComponent(id))}
          >
            {t.addToCourse}
          </Button>
        )}
      </div>
      {hasCode(choose.error, "lti_unpublished") ? (
        <Notice tone="warn">{t.publishFirst}</Notice>
      ) : (
        <ErrorNotice error={choose.error} />
      )}
    </>
  );
}

export function Picker() {
  const client = useClient();
  const list = useResource("problems", () => listProblems(client));
  const published = (list.data?.problems ?? []).filter(({ state }) => state === "published");
  const [search, found] = useSearch(published.sort((a, b) => Number(!!b.editable) - Number(!!a.editable)));
  const write = (
    <LinkButton href="/studio" icon={Pencil}>
      {t.writeOwn}
    </LinkButton>
  );
  const head = <div class="row spacer picker-search">{search}</div>;
  return (
    <Page title={t.choose} lead={t.chooseLead} actions={write}>
      <Loaded resource={list}>
        {() => (
          <Panel label={t.allProblems} head={head}>
            <ProblemList problems={found} pathOf={problemPath}>
              {(problem) => (
                <>
                  <ProblemName problem={problem} />
                  {problem.editable && <Badge>{t.yours}</Badge>}
                </>
              )}
            </ProblemList>
          </Panel>
        )}
      </Loaded>
    </Page>
  );
}
