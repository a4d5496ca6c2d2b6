import { CircleUser, KeyRound, LogOut } from "lucide-preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { useClient } from "../api/client";
import type { PasswordChange } from "../api/types";
import { LinkButton } from "../ui/Button";
import { FailureDialog } from "../ui/FailureDialog";
import { FormDialog } from "../ui/FormDialog";
import { TextField } from "../ui/form";
import { Menu } from "../ui/Menu";
import { common } from "../ui/messages";
import { t } from "./messages";
import { signInPath } from "./paths";
import { personName } from "./personName";
import { useSignOut } from "./useSignOut";

export function AccountMenu() {
  const { account } = useClient();
  const { url, path } = useLocation();
  const [changingPassword, setChangingPassword] = useState(false);
  const signOut = useSignOut();

  const user = account.user.value;
  if (!user) return <LinkButton href={path === "/signin" ? url : signInPath(url)}>{t.signIn}</LinkButton>;
  const items = [
    { label: t.changePassword, icon: KeyRound, onSelect: () => setChangingPassword(true) },
    { label: common.signOut, icon: LogOut, onSelect: signOut.start },
  ];
  return (
    <>
      <Menu label={t.account} icon={CircleUser} items={items}>
        {personName(user)}
      </Menu>
      {changingPassword && <PasswordDialog onClose={() => setChangingPassword(false)} />}
      {signOut.dialog}
      <FailureDialog title={common.signOut} of={signOut} />
    </>
  );
}

function PasswordDialog({ onClose }: { onClose(): void }) {
  const client = useClient();
  const [change, setChange] = useState<PasswordChange>({ current: "", new: "" });
  const save = () => client.json({ method: "PUT", path: "me/password", body: change });
  return (
    <FormDialog title={t.changePassword} action={t.changePassword} onSubmit={save} onClose={onClose}>
      <TextField
        label={t.currentPassword}
        type="password"
        autocomplete="current-password"
        value={change.current}
        onChange={(current) => setChange({ ...change, current })}
        required
        autofocus
      />
      <TextField
        label={t.newPassword}
        type="password"
        autocomplete="new-password"
        hint={t.passwordHint}
        value={change.new}
        onChange={(password) => setChange({ ...change, new: password })}
        required
      />
    </FormDialog>
  );
}
