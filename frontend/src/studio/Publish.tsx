import { Globe, Share2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { iframeMarkup, problemMarkup } from "../embed/markup";
import { useAction } from "../lib/hooks";
import { problemPath } from "../problems/api";
import { Button, CopyButton, LinkButton } from "../ui/Button";
import { Dialog, DialogActions } from "../ui/Dialog";
import { Notice } from "../ui/feedback";
import { TextArea } from "../ui/form";
import { ErrorNotice } from "../ui/Loaded";
import { common } from "../ui/messages";
import { Tabs } from "../ui/Tabs";
import { changeProblem } from "./api";
import type { SectionProps } from "./hooks";
import { t } from "./messages";
import { Report, useVerification } from "./Verification";

const FORMS = ["embed", "link", "iframe"] as const;

/** Verifies and publishes a problem, and from then on shares it. */
export function Publish({ draft, outline }: SectionProps) {
  const [open, setOpen] = useState(false);
  const published = draft.workspace.value.state === "published";
  const close = () => setOpen(false);
  // A problem written in a platform's course has no public address to share.
  if (published && draft.client.account.kind === "course") return null;
  return (
    <>
      <Button
        variant={published || draft.dirty.value ? "secondary" : "primary"}
        icon={published ? Share2 : Globe}
        collapses
        onClick={() => setOpen(true)}
      >
        {published ? t.share : t.publish}
      </Button>
      {open && published && <ShareDialog draft={draft} onClose={close} />}
      {open && !published && <PublishDialog draft={draft} outline={outline} onClose={close} />}
    </>
  );
}

function PublishDialog({ draft, outline, onClose }: SectionProps & { onClose(): void }) {
  const verification = useVerification({ draft, outline });
  const dirty = draft.dirty.value;
  const publish = useAction(async () =>
    draft.follow(await changeProblem(draft.client, draft.id, { state: "published" })),
  );
  return (
    <Dialog title={t.publishTitle} wide onClose={onClose}>
      <Report draft={draft} outline={outline} verification={verification} />
      {dirty && <Notice tone="warn">{t.saveFirst}</Notice>}
      <ErrorNotice error={publish.error} />
      <DialogActions>
        <Button onClick={onClose}>{common.cancel}</Button>
        <Button
          variant={verification.failed ? "danger" : "primary"}
          disabled={dirty}
          busy={publish.busy}
          onClick={() => publish.start()}
        >
          {verification.failed || verification.busy ? t.publishAnyway : t.publish}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

function ShareDialog({ draft: { client, id }, onClose }: Pick<SectionProps, "draft"> & { onClose(): void }) {
  const [form, setForm] = useState<(typeof FORMS)[number]>("embed");
  const text = {
    embed: problemMarkup(client.server, id),
    link: client.server + problemPath(id),
    iframe: iframeMarkup(`${client.server}/embed?${new URLSearchParams({ problem: id })}`, 720),
  }[form];
  const tabs = FORMS.map((each) => ({ id: each, label: t[each] }));
  return (
    <Dialog title={t.shareTitle} onClose={onClose}>
      <div class="row">
        <Tabs label={t.share} variant="pills" tabs={tabs} selected={form} onSelect={setForm} />
      </div>
      <TextArea label={t[form]} hideLabel hint={t[`${form}Hint`]} value={text} rows={5} mono readOnly />
      <DialogActions>
        <LinkButton href={problemPath(id)}>{t.viewProblem}</LinkButton>
        <CopyButton text={text} labelled />
      </DialogActions>
    </Dialog>
  );
}
