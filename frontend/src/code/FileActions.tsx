import { Ellipsis, FilePlus, Pencil, Trash } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, IconButton } from "../ui/Button";
import { useConfirm } from "../ui/confirm";
import { Dialog, DialogActions } from "../ui/Dialog";
import { Form, TextField } from "../ui/form";
import { Menu, type MenuItem } from "../ui/Menu";
import { common } from "../ui/messages";
import { t } from "./messages";
import type { Program } from "./program";

const FILE_NAME = /^([\p{L}\p{N}_][\p{L}\p{N}_.-]*\/)*[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u;

/** Adds, renames and deletes a program's files. */
export function FileActions({ program }: { program: Program }) {
  const [naming, setNaming] = useState<{ current?: string }>();
  const [confirmation, ask] = useConfirm();
  const { name, content } = program.openFile.value;

  function remove() {
    const onConfirm = () => program.remove(name);
    if (content) ask({ title: t.deleteFile(name), warning: t.deleteWarning, action: t.delete, onConfirm });
    else onConfirm();
  }
  const items: MenuItem[] = [{ label: t.rename, icon: Pencil, onSelect: () => setNaming({ current: name }) }];
  if (program.files.value.length > 1) items.push({ label: t.delete, icon: Trash, onSelect: remove });

  return (
    <>
      <IconButton icon={FilePlus} label={t.newFile} onClick={() => setNaming({})} />
      <Menu label={t.fileActions} icon={Ellipsis} items={items} />
      {naming && <NameDialog program={program} current={naming.current} onClose={() => setNaming(undefined)} />}
      {confirmation}
    </>
  );
}

function NameDialog({ program, current, onClose }: { program: Program; current?: string; onClose(): void }) {
  const [typed, setTyped] = useState(current ?? "");
  const [error, setError] = useState<string>();

  function save() {
    const name = typed.trim();
    if (!FILE_NAME.test(name)) return setError(t.nameInvalid);
    const others = program.files.value.filter((file) => file.name !== current);
    if (others.some((file) => file.name.toLowerCase() === name.toLowerCase())) return setError(t.nameTaken);
    if (current) program.edit(current, { name });
    else program.add(name);
    program.open(name);
    onClose();
    // Once the dialog has handed the focus back.
    setTimeout(() => program.reveal({ file: name, line: 1 }));
  }

  return (
    <Dialog title={current ? t.renameFile : t.newFile} onClose={onClose}>
      <Form onSubmit={save}>
        <TextField label={t.fileName} value={typed} onChange={setTyped} error={error} mono autofocus required />
        <DialogActions>
          <Button onClick={onClose}>{common.cancel}</Button>
          <Button type="submit" variant="primary">
            {current ? t.rename : t.create}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
