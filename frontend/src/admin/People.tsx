import {
  Ban,
  Ellipsis,
  FileSpreadsheet,
  KeyRound,
  LogOut,
  Pencil,
  Undo2,
  UserPlus,
  Users as UsersIcon,
} from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { personName } from "../account/personName";
import { hasRole } from "../api/account";
import { useClient } from "../api/client";
import { path } from "../api/http";
import type { Credentials, User, Users } from "../api/types";
import { formatDate } from "../i18n/format";
import { useAction, useResource } from "../lib/hooks";
import { Button } from "../ui/Button";
import { useConfirm } from "../ui/confirm";
import { Badge, EmptyState, Notice } from "../ui/feedback";
import { TextField } from "../ui/form";
import { ErrorNotice, Loaded } from "../ui/Loaded";
import { Panel } from "../ui/layout";
import { Menu, type MenuItem } from "../ui/Menu";
import { Table } from "../ui/Table";
import { ClassListDialog, changeUser, NewUserDialog, outranks, UserDialog } from "./accountDialogs";
import { t } from "./messages";
import { PasswordsDialog } from "./PasswordsDialog";

export function People() {
  const client = useClient();
  const me = client.account.user.value;
  const [search, setSearch] = useState("");
  const [pages, setPages] = useState(1);
  const list = useResource(`${pages} ${search}`, async () => {
    const all = await client.pages<Users>(pages, "users", { search: search.trim(), limit: 100 });
    return { users: all.flatMap(({ users }) => users), next: all.at(-1)?.next };
  });
  // The last list stays while the next is on its way, so that typing does not flicker.
  const shown = useRef(list.data);
  shown.current = list.data ?? shown.current;

  const [dialog, setDialog] = useState<"new" | "classList" | User>();
  const [issued, setIssued] = useState<Credentials[]>();
  const [notice, setNotice] = useState<string>();
  const [confirmation, confirm] = useConfirm();
  const action = useAction(async (step: () => Promise<unknown>) => {
    setNotice(undefined);
    await step();
    list.reload();
  });

  function menuFor(user: User): MenuItem[] {
    const { id, username, banned } = user;
    const risky = (label: string, warning: string, step: () => Promise<unknown>) => ({
      label,
      onSelect: () => confirm({ title: label, warning, action: label, onConfirm: () => action.start(step) }),
    });
    const reset = async () => setIssued([await client.post<Credentials>(path`users/${id}/password`)]);
    const logout = () =>
      client.json({ method: "DELETE", path: path`users/${id}/sessions` }).then(() => setNotice(t.loggedOut(username)));
    const toggleBan = () => changeUser(client, id, { banned: !banned });
    const password = { icon: KeyRound, ...risky(t.resetPassword, t.resetWarning(username), reset) };
    if (!hasRole(me, "admin")) return [password];
    return [
      { icon: Pencil, label: t.edit, onSelect: () => setDialog(user) },
      password,
      { icon: LogOut, ...risky(t.forceLogout, t.logoutWarning(username), logout) },
      banned
        ? { icon: Undo2, label: t.unban, onSelect: () => action.start(toggleBan) }
        : { icon: Ban, ...risky(t.ban, t.banWarning(username), toggleBan) },
    ];
  }
  function close() {
    setDialog(undefined);
    list.reload();
  }

  const head = (
    <div class="row spacer list-tools">
      <TextField type="search" label={t.search} hideLabel placeholder={t.search} value={search} onChange={setSearch} />
      <Button icon={FileSpreadsheet} collapses onClick={() => setDialog("classList")}>
        {t.classList}
      </Button>
      <Button icon={UserPlus} collapses onClick={() => setDialog("new")}>
        {t.newUser}
      </Button>
    </div>
  );
  return (
    <>
      <ErrorNotice error={action.error} />
      {notice && <Notice tone="good">{notice}</Notice>}
      <Panel label={t.people} head={head} class="admin-list">
        <Loaded resource={{ ...list, data: shown.current }}>
          {({ users }) =>
            users.length === 0 ? (
              <EmptyState icon={UsersIcon} title={t.nobody} />
            ) : (
              <Table
                label={t.people}
                rows={users}
                keyOf={({ id }) => id}
                columns={[
                  {
                    title: t.name,
                    cell: (user) => (
                      <>
                        {personName(user)} {user.name && <code class="muted">{user.username}</code>}
                      </>
                    ),
                  },
                  {
                    title: t.role,
                    cell: ({ role, banned }) => (
                      <span class="row wrap">
                        <Badge tone={role === "user" ? "neutral" : "accent"}>{t[role]}</Badge>
                        {banned && <Badge tone="bad">{t.banned}</Badge>}
                      </span>
                    ),
                  },
                  { title: t.joined, class: "muted wide-only", cell: ({ created_at }) => formatDate(created_at) },
                ]}
                actions={(user) =>
                  outranks(me, user.role) && (
                    <Menu label={t.actionsFor(user.username)} icon={Ellipsis} items={menuFor(user)} />
                  )
                }
              />
            )
          }
        </Loaded>
        {shown.current?.next && (
          <Button variant="quiet" onClick={() => setPages(pages + 1)}>
            {t.showMore}
          </Button>
        )}
      </Panel>
      {dialog === "new" && <NewUserDialog onCreate={setIssued} onClose={close} />}
      {dialog === "classList" && <ClassListDialog onCreate={setIssued} onClose={close} />}
      {typeof dialog === "object" && <UserDialog user={dialog} onClose={close} />}
      {issued && !dialog && <PasswordsDialog accounts={issued} onClose={() => setIssued(undefined)} />}
      {confirmation}
    </>
  );
}
