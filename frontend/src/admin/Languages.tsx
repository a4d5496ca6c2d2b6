import { Ellipsis, Pencil, Plus, Power, RotateCcw } from "lucide-preact";
import { useState } from "preact/hooks";
import { hasRole } from "../api/account";
import { useClient } from "../api/client";
import { path } from "../api/http";
import type { Language, Languages as LanguageList } from "../api/types";
import { useAction, useResource } from "../lib/hooks";
import { Button } from "../ui/Button";
import { useConfirm } from "../ui/confirm";
import { Badge } from "../ui/feedback";
import { ErrorNotice, Loaded } from "../ui/Loaded";
import { Panel } from "../ui/layout";
import { Menu } from "../ui/Menu";
import { Table } from "../ui/Table";
import { type Definition, LanguageDialog } from "./LanguageDialog";
import { t } from "./messages";

const BLANK: Definition = { id: "", name: "", main: "", run: "", extensions: [] };

export function Languages() {
  const client = useClient();
  const mayChange = hasRole(client.account.user.value, "superuser");
  const list = useResource("languages", async () => {
    const [definitions, enabled] = await Promise.all([
      client.get<{ languages: Definition[] }>("language-definitions"),
      client.get<LanguageList>("languages"),
    ]);
    return definitions.languages.map((definition) => ({
      definition,
      state: enabled.languages.find(({ id }) => id === definition.id),
    }));
  });
  const [editing, setEditing] = useState<Definition>();
  const [confirmation, confirm] = useConfirm();
  const send = (id: string, body?: Definition) =>
    client.json({ method: body ? "PUT" : "DELETE", path: path`language-definitions/${id}`, body }).then(list.reload);
  const change = useAction(send);

  function menuFor(definition: Definition) {
    const { id, name, disabled } = definition;
    const reset = {
      title: t.reset,
      warning: t.resetLanguage(name),
      action: t.reset,
      onConfirm: () => change.start(id),
    };
    return [
      { icon: Pencil, label: t.edit, onSelect: () => setEditing(definition) },
      {
        icon: Power,
        label: disabled ? t.enable : t.disable,
        onSelect: () => change.start(id, { ...definition, disabled: !disabled }),
      },
      { icon: RotateCcw, label: t.reset, onSelect: () => confirm(reset) },
    ];
  }
  async function save(definition: Definition) {
    if (editing === BLANK && list.data?.some((each) => each.definition.id === definition.id))
      throw new Error(t.idTaken);
    await send(definition.id, definition);
  }
  const head = (
    <div class="row spacer list-tools">
      <p class="muted">{mayChange ? t.languagesLead : t.languagesHint}</p>
      {mayChange && (
        <Button icon={Plus} collapses onClick={() => setEditing(BLANK)}>
          {t.newLanguage}
        </Button>
      )}
    </div>
  );
  return (
    <>
      <ErrorNotice error={change.error} />
      <Panel label={t.languages} head={head} class="admin-list">
        <Loaded resource={list}>
          {(languages) => (
            <Table
              label={t.languages}
              rows={languages}
              keyOf={({ definition }) => definition.id}
              columns={[
                {
                  title: t.language,
                  cell: ({ definition }) => (
                    <>
                      {definition.name} <code class="muted">{definition.id}</code>
                    </>
                  ),
                },
                { title: t.status, cell: ({ state }) => <Availability state={state} /> },
                {
                  title: t.engines,
                  class: "muted wide-only",
                  cell: ({ definition }) => (definition.guest ? `${t.wasm} + ${t.native}` : t.native),
                },
              ]}
              actions={({ definition }) =>
                mayChange && <Menu label={t.actionsFor(definition.name)} icon={Ellipsis} items={menuFor(definition)} />
              }
            />
          )}
        </Loaded>
      </Panel>
      {editing && <LanguageDialog original={editing} onSave={save} onClose={() => setEditing(undefined)} />}
      {confirmation}
    </>
  );
}

/** A disabled language has no state. */
function Availability({ state }: { state?: Language }) {
  if (!state) return <Badge>{t.disabled}</Badge>;
  const [tone, label] = state.no_worker
    ? (["warn", t.noWorker] as const)
    : state.available
      ? (["good", t.available] as const)
      : (["bad", t.unavailable] as const);
  return (
    <>
      <Badge tone={tone}>{label}</Badge>
      {state.reason && <p class="muted">{state.reason}</p>}
    </>
  );
}
