import { GraduationCap, Link, Pencil, Plus, RotateCw, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { useClient } from "../api/client";
import { path } from "../api/http";
import type { LTIInvitation, LTIOverview, LTIPlatform, LTISettings } from "../api/types";
import { formatDate } from "../i18n/format";
import { useAction, useResource } from "../lib/hooks";
import { usePoll } from "../lib/poll";
import { Button, CopyButton, IconButton } from "../ui/Button";
import { useConfirm } from "../ui/confirm";
import { Table } from "../ui/controls";
import { Dialog, DialogActions } from "../ui/Dialog";
import { EmptyState, Notice } from "../ui/feedback";
import { TextArea } from "../ui/form";
import { ErrorNotice, Loaded } from "../ui/Loaded";
import { Panel } from "../ui/layout";
import { t } from "./adminMessages";
import { formatPercent } from "./Grade";
import { PlatformDialog } from "./PlatformDialog";
import "./platforms.css";

const REFRESH_MS = 3000;

/** The admin page's section on learning platforms. */
export function Platforms() {
  const client = useClient();
  const overview = useResource("platforms", () => client.get<LTIOverview>("lti/platforms"));
  usePoll(overview.reload, REFRESH_MS);
  // A failed refresh must not close a dialog with what was typed.
  const resource = overview.data ? { ...overview, error: undefined } : overview;
  return <Loaded resource={resource}>{(data) => <Overview {...data} reload={overview.reload} />}</Loaded>;
}

function Overview({ tool, platforms, failing, failures, reload }: LTIOverview & { reload(): void }) {
  const client = useClient();
  const [editing, setEditing] = useState<Partial<LTIPlatform>>();
  const [invitation, setInvitation] = useState<LTIInvitation>();
  const [confirmation, confirm] = useConfirm();
  const action = useAction((step: () => Promise<unknown>) => step().then(reload));
  const save = (id: string | undefined, body: LTISettings) =>
    id ? client.json({ method: "PUT", path: path`lti/platforms/${id}`, body }) : client.post("lti/platforms", body);
  const allow = ({ id, settings, unknown_deployment = "" }: LTIPlatform) =>
    action.start(() => save(id, { ...settings, deployments: [...settings.deployments, unknown_deployment] }));
  const askRemove = ({ id, settings }: LTIPlatform) =>
    confirm({
      title: settings.name,
      warning: t.removeWarning,
      action: t.remove,
      onConfirm: () => action.start(() => client.json({ method: "DELETE", path: path`lti/platforms/${id}` })),
    });
  const invite = () => action.start(() => client.post<LTIInvitation>("lti/invitations").then(setInvitation));
  const head = (
    <div class="row spacer platform-tools">
      <p class="muted spacer">{t.hint}</p>
      <Button icon={Plus} collapses onClick={() => setEditing({})}>
        {t.addByHand}
      </Button>
      <Button variant="primary" icon={Link} collapses onClick={invite}>
        {t.invite}
      </Button>
    </div>
  );
  return (
    <>
      <ErrorNotice error={action.error} />
      {platforms.map(
        (each) =>
          each.unknown_deployment && (
            <Notice key={each.id} tone="warn" action={<Button onClick={() => allow(each)}>{t.allow}</Button>}>
              {t.unknownDeployment(each.settings.name, each.unknown_deployment)}
            </Notice>
          ),
      )}
      <Panel label={t.platforms} head={head} class="admin-list">
        {platforms.length === 0 ? (
          <EmptyState icon={GraduationCap} title={t.noPlatforms} />
        ) : (
          <PlatformTable platforms={platforms} onEdit={setEditing} onRemove={askRemove} />
        )}
      </Panel>
      {failing > 0 && (
        <Failures {...{ failing, failures }} onRetry={() => action.start(() => client.post("lti/retries"))} />
      )}
      {editing && (
        <PlatformDialog
          tool={tool}
          saved={editing.settings}
          onSave={(settings) => save(editing.id, settings).then(reload)}
          onClose={() => setEditing(undefined)}
        />
      )}
      {invitation && (
        <Dialog title={t.invite} onClose={() => setInvitation(undefined)}>
          <TextArea
            label={t.registrationUrl}
            hint={t.invitationHint(formatDate(invitation.expires_at))}
            value={invitation.url}
            rows={4}
            mono
            readOnly
          />
          <DialogActions>
            <CopyButton text={invitation.url} labelled />
          </DialogActions>
        </Dialog>
      )}
      {confirmation}
    </>
  );
}

interface PlatformTableProps {
  platforms: LTIPlatform[];
  onEdit(platform: LTIPlatform): void;
  onRemove(platform: LTIPlatform): void;
}

function PlatformTable({ platforms, onEdit, onRemove }: PlatformTableProps) {
  return (
    <Table label={t.platforms}>
      <thead>
        <tr>
          <th>{t.name}</th>
          <th class="wide-only">{t.issuer}</th>
          <th>{t.client_id}</th>
          <th>
            <span class="visually-hidden">{t.actions}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {platforms.map((each) => (
          <tr key={each.id}>
            <th scope="row">{each.settings.name}</th>
            <td class="muted wide-only">{each.settings.issuer}</td>
            <td>
              <code>{each.settings.client_id}</code>
            </td>
            <td class="figures">
              <IconButton icon={Pencil} label={`${t.change}: ${each.settings.name}`} onClick={() => onEdit(each)} />
              <IconButton icon={Trash2} label={`${t.remove}: ${each.settings.name}`} onClick={() => onRemove(each)} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function Failures({ failing, failures, onRetry }: Pick<LTIOverview, "failing" | "failures"> & { onRetry(): void }) {
  const head = (
    <div class="row spacer platform-tools">
      <h2 class="panel-title spacer">{t.failing(failing)}</h2>
      <Button icon={RotateCw} collapses onClick={onRetry}>
        {t.retryNow}
      </Button>
    </div>
  );
  return (
    <Panel label={t.failures} head={head} class="admin-list">
      <Table label={t.failures}>
        <thead>
          <tr>
            <th>{t.student}</th>
            <th>{t.activity}</th>
            <th class="figures">{t.grade}</th>
            <th>{t.lastError}</th>
            <th class="wide-only">{t.nextTry}</th>
          </tr>
        </thead>
        <tbody>
          {failures.map((grade) => (
            <tr key={`${grade.user.id} ${grade.course} ${grade.problem}`}>
              <th scope="row">{grade.user.name || grade.user.username}</th>
              <td>
                {grade.course} <code class="muted">{grade.problem}</code>
              </td>
              <td class="figures">{formatPercent(grade)}</td>
              <td class="platform-error">{grade.error}</td>
              <td class="muted wide-only">{grade.retry_at && formatDate(grade.retry_at)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Panel>
  );
}
