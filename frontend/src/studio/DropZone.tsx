import { FileUp, FolderUp, PackageOpen } from "lucide-preact";
import { useState } from "preact/hooks";
import { classes } from "../lib/classes";
import { useAction } from "../lib/hooks";
import { FileButton } from "../ui/controls";
import { ErrorNotice } from "../ui/Loaded";
import { t } from "./messages";

/** Files by their paths within what was dropped or chosen. */
export type Upload = [path: string, file: File][];

export function toForm(upload: Upload): FormData {
  const form = new FormData();
  for (const [path, file] of upload) form.append("file", file, path);
  return form;
}

const isHidden = (path: string) => /(^|\/)\./.test(path);

async function walk(entry: FileSystemEntry): Promise<Upload> {
  if (isHidden(entry.name)) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return [[entry.fullPath.slice(1), file]];
  }
  // A reader gives a folder's entries in batches, and then an empty one.
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Upload[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (entries.length === 0) return found.flat();
    found.push(...(await Promise.all(entries.map(walk))));
  }
}

export function DropZone({ title, hint, onDrop }: { title: string; hint: string; onDrop(upload: Upload): void }) {
  const [hovering, setHovering] = useState(false);
  const deliver = (upload: Upload) => upload.length > 0 && onDrop(upload);
  const read = useAction(async (entries: FileSystemEntry[]) => deliver((await Promise.all(entries.map(walk))).flat()));
  const choose = (files: File[]) =>
    deliver(
      files.map<Upload[0]>((file) => [file.webkitRelativePath || file.name, file]).filter(([path]) => !isHidden(path)),
    );
  return (
    <section
      class={classes("drop-zone", hovering && "hovering")}
      aria-label={title}
      onDragOver={(event) => {
        event.preventDefault();
        setHovering(true);
      }}
      onDragLeave={() => setHovering(false)}
      onDrop={(event) => {
        event.preventDefault();
        setHovering(false);
        read.start([...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []));
      }}
    >
      <PackageOpen />
      <strong>{title}</strong>
      <p class="muted">{hint}</p>
      <div class="row wrap">
        <FileButton icon={FolderUp} folder onChoose={choose}>
          {t.chooseFolder}
        </FileButton>
        <FileButton icon={FileUp} multiple onChoose={choose}>
          {t.chooseFiles}
        </FileButton>
      </div>
      <ErrorNotice error={read.error} />
    </section>
  );
}
