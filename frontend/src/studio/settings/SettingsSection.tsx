import { Archive, EyeOff, UserPlus, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { personName } from "../../account/personName";
import { hasRole } from "../../api/account";
import { path } from "../../api/http";
import type { ProblemState, Revisions, Workspace } from "../../api/types";
import { formatDate } from "../../i18n/format";
import { useAction, useResource } from "../../lib/hooks";
import { Button, IconButton } from "../../ui/Button";
import { useConfirm } from "../../ui/confirm";
import { Topic } from "../../ui/controls";
import { DownloadButton } from "../../ui/Download";
import { Badge } from "../../ui/feedback";
import { Form, TextField } from "../../ui/form";
import { ErrorNotice, Loaded } from "../../ui/Loaded";
import { Panel, PanelBody } from "../../ui/layout";
import { changeProblem } from "../api";
import type { Draft } from "../draft";
import type { SectionProps } from "../hooks";
import { t as studio } from "../messages";
import { t } from "./messages";
import { RulesForm } from "./RulesForm";

export function SettingsSection({ draft }: SectionProps) {
  return (
    <Panel label={studio.settings}>
      <PanelBody>
        <Topic title={t.rules} hint={t.rulesHint}>
          <RulesForm draft={draft} />
        </Topic>
        {draft.client.account.kind !== "course" && (
          <Topic title={t.teachers} hint={t.teachersHint}>
            <Teachers draft={draft} />
          </Topic>
        )}
        <Topic title={t.history} hint={t.historyHint}>
          <History draft={draft} />
        </Topic>
        <Topic title={t.withdraw} hint={t.withdrawHint}>
          <Withdrawal draft={draft} />
        </Topic>
      </PanelBody>
    </Panel>
  );
}

function Teachers({ draft }: { draft: Draft }) {
  const { client, id } = draft;
  const { owner, teachers } = draft.workspace.value;
  const user = client.account.user.value;
  const decides = hasRole(user, "admin") || user?.id === owner?.id;
  const [username, setUsername] = useState("");
  const change = useAction(async (method: "PUT" | "DELETE", name: string) => {
    await draft.follow(await client.json<Workspace>({ method, path: path`problems/${id}/teachers/${name}` }));
    if (method === "PUT") setUsername("");
  });
  return (
    <>
      <ul class="plain-list">
        {[...(owner ? [owner] : []), ...teachers].map((person) => (
          <li key={person.id}>
            <span>{personName(person)}</span>
            <code class="muted spacer">{person.username}</code>
            {person === owner && <Badge>{t.author}</Badge>}
            {person !== owner && decides && (
              <IconButton
                icon={X}
                label={t.removeTeacher(person.username)}
                onClick={() => change.start("DELETE", person.username)}
              />
            )}
          </li>
        ))}
      </ul>
      {decides && (
        <Form onSubmit={() => change.start("PUT", username.trim())}>
          <div class="row">
            <TextField
              label={t.username}
              hideLabel
              placeholder={t.username}
              value={username}
              onChange={setUsername}
              required
            />
            <Button type="submit" icon={UserPlus} busy={change.busy}>
              {t.addTeacher}
            </Button>
          </div>
        </Form>
      )}
      <ErrorNotice error={change.error} />
    </>
  );
}

function History({ draft: { client, id, workspace } }: { draft: Draft }) {
  const history = useResource(`${workspace.value.revision}`, () =>
    client.get<Revisions>(path`problems/${id}/revisions`),
  );
  return (
    <Loaded resource={history}>
      {({ revisions }) => (
        <ul class="plain-list">
          {revisions.map(({ number, author, created_at }) => (
            <li key={number}>
              <span class="figures">{t.revision(number)}</span>
              <span class="muted spacer">{[formatDate(created_at), author].filter(Boolean).join(" · ")}</span>
              <DownloadButton name={`${id}.zip`} path={path`problems/${id}/package`} query={{ revision: number }}>
                ZIP
              </DownloadButton>
            </li>
          ))}
        </ul>
      )}
    </Loaded>
  );
}

function Withdrawal({ draft }: { draft: Draft }) {
  const { state } = draft.workspace.value;
  const [confirmation, confirm] = useConfirm();
  const change = useAction(async (next: ProblemState) =>
    draft.follow(await changeProblem(draft.client, draft.id, { state: next })),
  );
  const ask = (action: string, next: ProblemState) =>
    state === "published"
      ? confirm({ title: action, warning: t.withdrawHint, action, onConfirm: () => change.start(next) })
      : change.start(next);
  return (
    <>
      <div class="row wrap">
        <Button icon={EyeOff} disabled={state === "draft"} onClick={() => ask(t.toDraft, "draft")}>
          {t.toDraft}
        </Button>
        <Button
          variant="danger"
          icon={Archive}
          disabled={state === "archived"}
          onClick={() => ask(t.archive, "archived")}
        >
          {t.archive}
        </Button>
      </div>
      <ErrorNotice error={change.error} />
      {confirmation}
    </>
  );
}
