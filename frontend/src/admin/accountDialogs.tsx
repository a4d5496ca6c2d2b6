import { FileUp } from "lucide-preact";
import { useState } from "preact/hooks";
import { hasRole } from "../api/account";
import { type Client, useClient } from "../api/client";
import { path } from "../api/http";
import type { Credentials, Role, Roster, User, UserChange } from "../api/types";
import { Checkbox, FileButton } from "../ui/controls";
import { FormDialog } from "../ui/FormDialog";
import { Select, TextArea, TextField } from "../ui/form";
import { t } from "./messages";

const ROLES: Role[] = ["user", "teacher", "admin", "superuser"];

export function outranks(user: User | undefined, role: Role): boolean {
  return hasRole(user, role) && user?.role !== role;
}

export function changeUser(client: Client, id: string, change: UserChange): Promise<User> {
  return client.json({ method: "PATCH", path: path`users/${id}`, body: change });
}

function RoleSelect({ value, onChange }: { value: Role; onChange(role: Role): void }) {
  const me = useClient().account.user.value;
  const options = ROLES.filter((role) => outranks(me, role) || me?.role === "superuser").map((role) => ({
    value: role,
    label: t[role],
  }));
  return options.length > 1 ? <Select label={t.role} value={value} options={options} onChange={onChange} /> : null;
}

interface CreationProps {
  onCreate(accounts: Credentials[]): void;
  onClose(): void;
}

export function NewUserDialog({ onCreate, onClose }: CreationProps) {
  const client = useClient();
  const [user, setUser] = useState({ username: "", name: "", role: "user" as Role });
  const create = async () => onCreate([await client.post<Credentials>("users", user)]);
  return (
    <FormDialog title={t.newUser} action={t.create} onSubmit={create} onClose={onClose}>
      <TextField
        label={t.username}
        value={user.username}
        onChange={(username) => setUser({ ...user, username })}
        required
        autofocus
      />
      <TextField label={t.name} value={user.name} onChange={(name) => setUser({ ...user, name })} />
      <RoleSelect value={user.role} onChange={(role) => setUser({ ...user, role })} />
    </FormDialog>
  );
}

/** Sends only what was changed, so that it undoes nothing of another admin's. */
export function UserDialog({ user, onClose }: { user: User; onClose(): void }) {
  const client = useClient();
  const [change, setChange] = useState<UserChange>({});
  const shown = { ...user, ...change };
  return (
    <FormDialog
      title={t.editOf(user.username)}
      action={t.save}
      onSubmit={() => changeUser(client, user.id, change)}
      onClose={onClose}
    >
      <TextField label={t.name} value={shown.name} onChange={(name) => setChange({ ...change, name })} autofocus />
      <RoleSelect value={shown.role} onChange={(role) => setChange({ ...change, role })} />
      <Checkbox
        checked={!!shown.parallel_submissions}
        onChange={(on) => setChange({ ...change, parallel_submissions: on })}
      >
        {t.parallel}
      </Checkbox>
    </FormDialog>
  );
}

export function ClassListDialog({ onCreate, onClose }: CreationProps) {
  const client = useClient();
  const [text, setText] = useState("");
  // A file goes as it is, since the server knows the encodings that spreadsheets write.
  const [file, setFile] = useState<File>();
  async function create() {
    const call = { path: "rosters", body: file ?? new Blob([text]), headers: { "Content-Type": "text/csv" } };
    onCreate((await client.json<Roster>({ method: "POST", ...call })).accounts);
  }
  return (
    <FormDialog title={t.classList} action={t.createAccounts} onSubmit={create} onClose={onClose}>
      <TextArea
        label={t.classListLabel}
        hint={t.classListHint}
        placeholder="username,name"
        rows={7}
        mono
        autofocus
        value={text}
        onChange={(typed) => {
          setText(typed);
          setFile(undefined);
        }}
      />
      <div class="row">
        <FileButton icon={FileUp} accept=".csv,.tsv,.txt" onChoose={([chosen]) => setFile(chosen)}>
          {t.chooseCsv}
        </FileButton>
        <code class="muted">{file?.name}</code>
      </div>
    </FormDialog>
  );
}
