import { Download } from "lucide-preact";
import type { Credentials } from "../api/types";
import { Button, CopyButton } from "../ui/Button";
import { Table } from "../ui/controls";
import { Dialog, DialogActions } from "../ui/Dialog";
import { saveAs } from "../ui/Download";
import { Notice } from "../ui/feedback";
import { t } from "./messages";
import { toSpreadsheet } from "./spreadsheet";

export function PasswordsDialog({ accounts, onClose }: { accounts: readonly Credentials[]; onClose(): void }) {
  const rows = [
    ["username", "name", "password"],
    ...accounts.map(({ user, password = "" }) => [user.username, user.name, password]),
  ];
  // Without the mark, Excel does not take the text for UTF-8.
  const download = () => saveAs("passwords.csv", new Blob(["\uFEFF", toSpreadsheet(rows, ",")], { type: "text/csv" }));
  const only = accounts.length === 1 ? accounts[0]?.password : undefined;
  return (
    <Dialog title={t.passwords} wide={accounts.length > 1} onClose={onClose}>
      <Notice tone="warn">{t.passwordsHint}</Notice>
      <Table label={t.passwords}>
        <thead>
          <tr>
            <th>{t.username}</th>
            <th class="wide-only">{t.name}</th>
            <th>{t.password}</th>
          </tr>
        </thead>
        <tbody>
          {accounts.map(({ user, password }) => (
            <tr key={user.id}>
              <th scope="row">{user.username}</th>
              <td class="wide-only">{user.name}</td>
              <td>{password ? <code>{password}</code> : <span class="muted">{t.ownPassword}</span>}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      <DialogActions>
        <CopyButton text={only ?? (() => toSpreadsheet(rows, "\t"))} labelled />
        <Button variant="primary" icon={Download} onClick={download}>
          {t.downloadCsv}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
