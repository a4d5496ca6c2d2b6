import { useState } from "preact/hooks";
import { path } from "../../api/http";
import type { Workspace } from "../../api/types";
import { useAction } from "../../lib/hooks";
import { CaseDetail } from "../../results/CaseDetail";
import { Button, LinkButton } from "../../ui/Button";
import { Checkbox } from "../../ui/controls";
import { Dialog, DialogActions } from "../../ui/Dialog";
import { Notice, Skeleton } from "../../ui/feedback";
import { Select } from "../../ui/form";
import { ErrorNotice } from "../../ui/Loaded";
import { common } from "../../ui/messages";
import { studioPath } from "../api";
import { DropZone, toForm, type Upload } from "../DropZone";
import { type SectionProps, useLive } from "../hooks";
import { t as studio } from "../messages";
import { t } from "./messages";

/** Runs a reference solution, and offers its outputs as the expected ones. */
export function FillDialog({ draft, outline, onClose }: SectionProps & { onClose(): void }) {
  const references = outline.solutions.filter(({ label }) => label === "accepted").map(({ path }) => path);
  const [chosen, setChosen] = useState<string>();
  const solution = chosen ?? references[0];
  const { data, error, busy } = useLive([solution], async (abort) =>
    solution ? draft.ask("outputs", { solution }, abort) : undefined,
  );
  const outputs = busy || error ? undefined : data;
  const failure = outputs?.failures[0];

  function apply() {
    draft.write(outputs?.files.map(({ name, content = "" }) => [name, content] as const) ?? []);
    onClose();
  }
  return (
    <Dialog title={t.fillTitle} wide={!!failure} onClose={onClose}>
      {solution ? (
        <Select
          label={t.reference}
          value={solution}
          options={references.map((value) => ({ value, label: value }))}
          onChange={setChosen}
        />
      ) : (
        <p class="muted">{t.noReference}</p>
      )}
      {solution && busy && <Skeleton />}
      {!busy && <ErrorNotice error={error} />}
      {outputs && (outputs.files.length > 0 || !failure) && (
        <Notice tone="good">{t.fillSummary(outputs.files.length)}</Notice>
      )}
      {outputs?.more && <Notice tone="warn">{t.fillMore}</Notice>}
      {failure && (
        <Notice tone="bad">
          {t.fillFailed(
            outputs.failures
              .map(({ name }) => name)
              .slice(0, 20)
              .join(", "),
          )}
        </Notice>
      )}
      {failure && <CaseDetail test={failure} />}
      <DialogActions>
        <Button onClick={onClose}>{common.cancel}</Button>
        {solution ? (
          <Button variant="primary" disabled={!outputs?.files.length} onClick={apply}>
            {t.useOutputs}
          </Button>
        ) : (
          <LinkButton variant="primary" href={studioPath(draft.id, "code")}>
            {studio.addSolution}
          </LinkButton>
        )}
      </DialogActions>
    </Dialog>
  );
}

/** Test files may be far larger than a browser can keep, so they skip the draft. */
export function UploadTestsDialog({ draft, onClose }: Pick<SectionProps, "draft"> & { onClose(): void }) {
  const [visible, setVisible] = useState(false);
  const upload = useAction(async (files: Upload) => {
    // One dropped folder that is itself called tests or samples is not meant as a group.
    const folder = /^(tests|samples)\//i.exec(files[0]?.[0] ?? "")?.[0] ?? "";
    const skipped = files.every(([name]) => name.startsWith(folder)) ? folder.length : 0;
    const body = toForm(files.map(([name, file]) => [name.slice(skipped), file]));
    const call = {
      method: "POST",
      path: path`problems/${draft.id}/test-files`,
      query: { visible: `${visible}` },
      body,
    } as const;
    await draft.follow(await draft.client.json<Workspace>(call));
    onClose();
  });
  return (
    <Dialog title={t.uploadTests} onClose={onClose}>
      <Checkbox checked={visible} onChange={setVisible}>
        {t.visible}
      </Checkbox>
      {upload.busy ? <Skeleton /> : <DropZone title={t.dropTests} hint={t.dropTestsHint} onDrop={upload.start} />}
      <ErrorNotice error={upload.error} />
    </Dialog>
  );
}
