import { Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Mark } from "../editor/Editor";
import { IconButton } from "../ui/Button";
import { useConfirm } from "../ui/confirm";
import { Panel } from "../ui/layout";
import type { Draft } from "./draft";
import { FileEditor } from "./FileEditor";
import { t } from "./messages";

interface FilePanelProps {
  draft: Draft;
  name: string;
  marks?: readonly Mark[];
  actions?: ComponentChildren;
  /** In place of deleting just this file. */
  onDelete?(): void;
  children?: ComponentChildren;
}

/** A file's editor under its name. */
export function FilePanel({ draft, name, marks, actions, onDelete, children }: FilePanelProps) {
  const [confirmation, confirm] = useConfirm();
  const onConfirm = onDelete ?? (() => draft.write([[name, null]]));
  const head = (
    <>
      <code class="panel-title spacer">{name}</code>
      {!draft.readOnly && actions}
      {!draft.readOnly && (
        <IconButton
          icon={Trash2}
          label={t.deleteFile}
          onClick={() => confirm({ title: t.deleteFile, warning: t.deleteWarning(name), action: t.delete, onConfirm })}
        />
      )}
    </>
  );
  return (
    <Panel label={name} head={head}>
      <FileEditor draft={draft} name={name} marks={marks} />
      {children}
      {confirmation}
    </Panel>
  );
}
