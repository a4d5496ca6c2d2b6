import { GraduationCap, Link, Pencil, Plus, RotateCw, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { personName } from "../account/personName";
import { useClient } from "../api/client";
import { path } from "../api/http";
import type { LTIInvitation, LTIOverview, LTIPlatform, LTISettings } from "../api/types";
import { formatDate } from "../i18n/format";
import { outlastingFailure, useAction } from "../lib/hooks";
import { usePolled } from "../lib/poll";
import { Button, CopyButton, IconButton } from "../ui/Button";
import { useConfirm } from "../ui/confirm";
import { Dialog, DialogActions } from "../ui/Dialog";
import { EmptyState, Notice } from "../ui/feedback";
import { TextArea } from "../ui/form";
import { ErrorNotice, Loaded } from "../ui/Loaded";
import { Panel } from "../ui/layout";
import { Table } from "../ui/Table";
import { t } from "./adminMessages";
import { formatPercent } from "./Grade";
import { PlatformDialog } from "./PlatformDialog";
import "./platforms.css";

const REFRESH_MS = 3000;

/** The admin page's section on learning platforms. */
export function Platforms() {
  const client = useClient();
  const overview = usePolled("platforms", REFRESH_MS, () => client.get<LTIOverview>("lti/platforms"));
  return (
    <Loaded resource={outlastingFailure(overview)}>{(data) => <Overview {...data} reload={overview.reload} />}</Loaded>
  );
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
    <Table
      label={t.platforms}
      rows={platforms}
      keyOf={({ id }) => id}
      columns={[
        { title: t.name, cell: ({ settings }) => settings.name },
        { title: t.issuer, class: "muted wide-only", cell: ({ settings }) => settings.issuer },
        { title: t.client_id, cell: ({ settings }) => <code>{settings.client_id}</code> },
      ]}
      actions={(each) => (
        <>
          <IconButton icon={Pencil} label={`${t.change}: ${each.settings.name}`} onClick={() => onEdit(each)} />
          <IconButton icon={Trash2} label={`${t.remove}: ${each.settings.name}`} onClick={() => onRemove(each)} />
        </>
      )}
    />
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
      <Table
        label={t.failures}
        rows={failures}
        keyOf={({ user, course, problem }) => `${user.id} ${course} ${problem}`}
        columns={[
          { title: t.student, cell: ({ user }) => personName(user) },
          {
            title: t.activity,
            cell: ({ course, problem }) => (
              <>
                {course} <code class="muted">{problem}</code>
              </>
            ),
          },
          { title: t.grade, class: "figures", cell: formatPercent },
          { title: t.lastError, class: "platform-error", cell: ({ error }) => error },
          { title: t.nextTry, class: "muted wide-only", cell: ({ retry_at }) => retry_at && formatDate(retry_at) },
        ]}
      />
    </Panel>
  );
}
