import { Globe, Share2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { iframeMarkup, problemMarkup } from "../../embed/markup";
import { useAction } from "../../lib/hooks";
import { problemPath } from "../../problems/api";
import { Button, LinkButton } from "../../ui/Button";
import { Dialog, DialogActions } from "../../ui/Dialog";
import { Notice } from "../../ui/feedback";
import { ErrorNotice } from "../../ui/Loaded";
import { common } from "../../ui/messages";
import { SharingDialog } from "../../ui/SharingDialog";
import { changeProblem } from "../api";
import type { SectionProps } from "../hooks";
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
  const publish = useAction(async () => {
    if ((await draft.save()).length > 0) throw new Error(t.saveFirst);
    await draft.follow(await changeProblem(draft.client, draft.id, { state: "published" }));
  });
  return (
    <Dialog title={t.publishTitle} wide onClose={onClose}>
      <Report draft={draft} outline={outline} verification={verification} />
      {dirty && <Notice>{t.savesToo}</Notice>}
      <ErrorNotice error={publish.error} />
      <DialogActions>
        <Button onClick={onClose}>{common.cancel}</Button>
        <Button
          variant={verification.failed ? "danger" : "primary"}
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
  const texts = {
    embed: problemMarkup(client.server, id),
    link: client.server + problemPath(id),
    iframe: iframeMarkup(`${client.server}/embed?${new URLSearchParams({ problem: id })}`, 720),
  };
  const forms = FORMS.map((form) => ({ id: form, label: t[form], hint: t[`${form}Hint`], text: texts[form] }));
  return (
    <SharingDialog title={t.shareTitle} forms={forms} onClose={onClose}>
      <LinkButton href={problemPath(id)}>{t.viewProblem}</LinkButton>
    </SharingDialog>
  );
}
