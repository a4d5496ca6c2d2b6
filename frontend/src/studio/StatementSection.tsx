import { FileText, ImagePlus } from "lucide-preact";
import { useState } from "preact/hooks";
import { path } from "../api/http";
import type { Preview } from "../api/types";
import { localeNames } from "../i18n/tags";
import { useAction } from "../lib/hooks";
import { FileButton } from "../ui/controls";
import { EmptyState } from "../ui/feedback";
import { Select, TextField } from "../ui/form";
import { ErrorNotice } from "../ui/Loaded";
import { Panel, PanelBody, Split } from "../ui/layout";
import { Prose } from "../ui/Prose";
import { editFiles } from "./api";
import { FileEditor } from "./FileEditor";
import { type SectionProps, useLive } from "./hooks";
import { t } from "./messages";
import "../problems/solving.css";

const STATEMENT = /^statement(?:\.([\w-]+))?\.md$/;

function toBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export function StatementSection({ draft }: SectionProps) {
  const { client, id } = draft;
  const written = draft.names.value.filter((name) => STATEMENT.test(name));
  const [name, setName] = useState(written.includes("statement.md") ? "statement.md" : (written[0] ?? "statement.md"));
  const markdown = draft.text(name) ?? "";
  const title = draft.manifest.value?.title ?? "";
  const preview = useLive([markdown, draft.workspace.value.revision], (signal) =>
    client.json<Preview>({ method: "POST", path: path`problems/${id}/preview`, body: { markdown }, signal }),
  );

  // An attachment changes no verdict, and must be on the server for the preview to show it.
  const attach = useAction(async (file: File) => {
    const free = (stem: string): string =>
      draft.names.value.includes(`attachments/${stem}`) ? free(`_${stem}`) : stem;
    const attachment = `attachments/${free(file.name.replace(/[^\p{L}\p{N}.-]+/gu, "-"))}`;
    const write = [{ name: attachment, data: await toBase64(file) }];
    await draft.follow(await editFiles(client, id, { revision: draft.base.value.revision, write }));
    const link = `${file.type.startsWith("image/") ? "!" : ""}[${file.name.replace(/[[\]]/g, "")}](${attachment})`;
    await draft.load(name);
    draft.write([[name, `${draft.text(name)?.trimEnd()}\n\n${link}\n`.trimStart()]]);
  });

  const names: Record<string, string> = localeNames;
  const translations = new Set(["statement.md", ...written, ...Object.keys(names).map((tag) => `statement.${tag}.md`)]);
  const options = [...translations].map((value) => {
    const tag = STATEMENT.exec(value)?.[1];
    const label = tag ? (names[tag] ?? tag) : t.mainStatement;
    return { value, label: written.includes(value) || !tag ? label : `+ ${label}` };
  });
  const head = (
    <div class="row spacer statement-head">
      <TextField
        label={t.title}
        hideLabel
        placeholder={t.title}
        value={title}
        readOnly={draft.readOnly}
        onChange={(text) => draft.configure((manifest) => Object.assign(manifest, { title: text || undefined }))}
      />
      <Select label={t.translation} hideLabel value={name} options={options} onChange={setName} />
    </div>
  );
  const previewHead = (
    <>
      <h2 class="panel-title spacer">{t.preview}</h2>
      {!draft.readOnly && (
        <FileButton
          icon={ImagePlus}
          variant="quiet"
          busy={attach.busy}
          onChoose={([file]) => file && attach.start(file)}
        >
          {t.attach}
        </FileButton>
      )}
    </>
  );
  return (
    <Split name="statement" initial={50}>
      <Panel label={t.statement} head={head} class="wrapped">
        <FileEditor draft={draft} name={name} label={t.statementSource} />
      </Panel>
      <Panel label={t.preview} head={previewHead}>
        <PanelBody>
          <ErrorNotice error={attach.error ?? preview.error} />
          {markdown.trim() ? (
            <article class="statement">
              <h2 class="statement-title">{title || id}</h2>
              <Prose html={preview.data?.html ?? ""} lang={STATEMENT.exec(name)?.[1]} />
            </article>
          ) : (
            <EmptyState icon={FileText} title={t.noStatement}>
              {t.noStatementHint}
            </EmptyState>
          )}
        </PanelBody>
      </Panel>
    </Split>
  );
}
