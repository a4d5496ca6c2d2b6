import { CircleUser, KeyRound, LogOut } from "lucide-preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { useClient } from "../api/client";
import type { PasswordChange } from "../api/types";
import { useAction } from "../lib/hooks";
import { Button, LinkButton } from "../ui/Button";
import { Dialog, DialogActions } from "../ui/Dialog";
import { Form, TextField } from "../ui/form";
import { ErrorNotice } from "../ui/Loaded";
import { Menu } from "../ui/Menu";
import { common } from "../ui/messages";
import { t } from "./messages";
import { signInPath } from "./paths";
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
        {user.name || user.username}
      </Menu>
      {changingPassword && <PasswordDialog onClose={() => setChangingPassword(false)} />}
      {signOut.dialog}
      {!!signOut.error && (
        <Dialog title={common.signOut} onClose={signOut.dismiss}>
          <ErrorNotice error={signOut.error} />
        </Dialog>
      )}
    </>
  );
}

function PasswordDialog({ onClose }: { onClose(): void }) {
  const client = useClient();
  const [change, setChange] = useState<PasswordChange>({ current: "", new: "" });
  const save = useAction(async () => {
    await client.json({ method: "PUT", path: "me/password", body: change });
    onClose();
  });
  return (
    <Dialog title={t.changePassword} onClose={onClose}>
      <Form onSubmit={save.start}>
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
        <ErrorNotice error={save.error} />
        <DialogActions>
          <Button onClick={onClose}>{common.cancel}</Button>
          <Button type="submit" variant="primary" busy={save.busy}>
            {t.changePassword}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
