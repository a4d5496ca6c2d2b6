import { Plus, Ticket, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { useClient } from "../api/client";
import { path } from "../api/http";
import type { JoinCodes as JoinCodeList, NewJoinCode } from "../api/types";
import { formatDate, formatScore } from "../i18n/format";
import { useAction, useResource } from "../lib/hooks";
import { Button, CopyButton, IconButton } from "../ui/Button";
import { useConfirm } from "../ui/confirm";
import { NumberField } from "../ui/controls";
import { FormDialog } from "../ui/FormDialog";
import { EmptyState } from "../ui/feedback";
import { TextField } from "../ui/form";
import { ErrorNotice, Loaded } from "../ui/Loaded";
import { Panel } from "../ui/layout";
import { Table } from "../ui/Table";
import { t } from "./messages";

export function JoinCodes() {
  const client = useClient();
  const list = useResource("join-codes", () => client.get<JoinCodeList>("join-codes"));
  const [request, setRequest] = useState<NewJoinCode>();
  const [confirmation, confirm] = useConfirm();
  const withdraw = useAction((code: string) =>
    client.json({ method: "DELETE", path: path`join-codes/${code}` }).then(list.reload),
  );
  const askWithdraw = (code: string) =>
    confirm({
      title: t.withdraw,
      warning: t.withdrawWarning,
      action: t.withdraw,
      onConfirm: () => withdraw.start(code),
    });
  const head = (
    <div class="row spacer list-tools">
      <p class="muted">{t.joinCodesHint}</p>
      <Button icon={Plus} collapses onClick={() => setRequest({})}>
        {t.newJoinCode}
      </Button>
    </div>
  );
  return (
    <>
      <ErrorNotice error={withdraw.error} />
      <Panel label={t.joinCodes} head={head} class="admin-list">
        <Loaded resource={list}>
          {({ join_codes }) =>
            join_codes.length === 0 ? (
              <EmptyState icon={Ticket} title={t.noJoinCodes} />
            ) : (
              <Table
                label={t.joinCodes}
                rows={join_codes}
                keyOf={({ code }) => code}
                columns={[
                  { title: t.className, cell: ({ label }) => label || "—" },
                  { title: t.code, cell: ({ code }) => <JoinLink code={code} /> },
                  { title: t.seats, cell: ({ used, seats }) => formatScore(used, seats) },
                  { title: t.expires, class: "muted wide-only", cell: ({ expires_at }) => formatDate(expires_at) },
                ]}
                actions={({ code }) => (
                  <IconButton icon={Trash2} label={`${t.withdraw}: ${code}`} onClick={() => askWithdraw(code)} />
                )}
              />
            )
          }
        </Loaded>
      </Panel>
      {request && (
        <FormDialog
          title={t.newJoinCode}
          action={t.create}
          onSubmit={() => client.post("join-codes", request).then(list.reload)}
          onClose={() => setRequest(undefined)}
        >
          <TextField
            label={t.className}
            value={request.label ?? ""}
            onChange={(label) => setRequest({ ...request, label })}
            autofocus
          />
          <div class="fields">
            <NumberField
              label={t.seats}
              placeholder="500"
              whole
              value={request.seats}
              onChange={(seats) => setRequest({ ...request, seats })}
            />
            <NumberField
              label={t.days}
              placeholder="14"
              whole
              value={request.days}
              onChange={(days) => setRequest({ ...request, days })}
            />
          </div>
        </FormDialog>
      )}
      {confirmation}
    </>
  );
}

function JoinLink({ code }: { code: string }) {
  const link = `${useClient().server}/signin?${new URLSearchParams({ join: code })}`;
  return (
    <span class="row">
      <a href={link}>
        <code>{code}</code>
      </a>
      <CopyButton text={link} />
    </span>
  );
}
