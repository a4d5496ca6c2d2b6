import { Download } from "lucide-preact";
import type { Credentials } from "../api/types";
import { Button, CopyButton } from "../ui/Button";
import { Dialog, DialogActions } from "../ui/Dialog";
import { saveAs } from "../ui/Download";
import { Notice } from "../ui/feedback";
import { Table } from "../ui/Table";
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
      <Table
        label={t.passwords}
        rows={accounts}
        keyOf={({ user }) => user.id}
        columns={[
          { title: t.username, cell: ({ user }) => user.username },
          { title: t.name, class: "wide-only", cell: ({ user }) => user.name },
          {
            title: t.password,
            cell: ({ password }) => (password ? <code>{password}</code> : <span class="muted">{t.ownPassword}</span>),
          },
        ]}
      />
      <DialogActions>
        <CopyButton text={only ?? (() => toSpreadsheet(rows, "\t"))} labelled />
        <Button variant="primary" icon={Download} onClick={download}>
          {t.downloadCsv}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
