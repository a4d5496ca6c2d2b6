import { FileArchive } from "lucide-preact";
import { Editor, type Mark } from "../editor/Editor";
import { formatMemory } from "../i18n/format";
import { useResource } from "../lib/hooks";
import { DownloadButton } from "../ui/Download";
import { EmptyState, Skeleton } from "../ui/feedback";
import { LoadFailure } from "../ui/Loaded";
import { filePath } from "./api";
import type { Draft } from "./draft";
import { t } from "./messages";

const MAX_EDITED_BYTES = 1 << 20;
const LANGUAGES: Record<string, string> = {
  py: "python",
  js: "javascript",
  c: "c",
  cpp: "cpp",
  h: "cpp",
  java: "java",
};

interface FileEditorProps {
  draft: Draft;
  name: string;
  label?: string;
  marks?: readonly Mark[];
}

/** Edits one file of a draft. One that is large or is not text can only be downloaded. */
export function FileEditor({ draft, name, label = name, marks }: FileEditorProps) {
  const size = draft.savedSize(name) ?? 0;
  const large = size > MAX_EDITED_BYTES;
  const loading = useResource(`${large} ${name}`, async () => large || draft.load(name));
  const text = draft.text(name);

  if (large || (size > 0 && (text?.includes("\0") || text?.includes("\uFFFD")))) {
    const download = (
      <DownloadButton
        name={name.replace(/.*\//, "")}
        path={filePath(draft.id, name)}
        query={{ revision: draft.base.value.revision }}
      >
        {t.download}
      </DownloadButton>
    );
    return (
      <EmptyState icon={FileArchive} title={large ? t.tooLarge : t.notText} action={download}>
        {formatMemory(Math.ceil(size / 1024))}
      </EmptyState>
    );
  }
  if (text === undefined) {
    return loading.error ? <LoadFailure error={loading.error} onRetry={loading.reload} /> : <Skeleton />;
  }
  return (
    <Editor
      label={label}
      documentId={name}
      language={LANGUAGES[name.replace(/.*\./, "")] ?? "text"}
      value={text}
      marks={marks}
      readOnly={draft.readOnly}
      onChange={(content) => draft.write([[name, content]])}
    />
  );
}
