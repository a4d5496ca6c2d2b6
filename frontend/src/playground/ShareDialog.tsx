import { useState } from "preact/hooks";
import { useClient } from "../api/client";
import type { Snapshot } from "../code/program";
import { toFragment } from "../code/share";
import { iframeMarkup, programMarkup } from "../embed/markup";
import { useResource } from "../lib/hooks";
import { CopyButton } from "../ui/Button";
import { Dialog, DialogActions } from "../ui/Dialog";
import { TextArea } from "../ui/form";
import { Tabs } from "../ui/Tabs";
import { t } from "./messages";

const forms = ["link", "embed", "iframe"] as const;

export function ShareDialog({ snapshot, onClose }: { snapshot: Snapshot; onClose(): void }) {
  const { server } = useClient();
  const [form, setForm] = useState<(typeof forms)[number]>("link");
  const fragment = useResource("fragment", () => toFragment(snapshot)).data;
  const texts = {
    link: fragment ? `${server}/${fragment}` : "",
    embed: programMarkup(server, snapshot),
    iframe: fragment ? iframeMarkup(`${server}/embed${fragment}`) : "",
  };
  const tabs = forms.map((id) => ({ id, label: t[id] }));
  return (
    <Dialog title={t.shareTitle} onClose={onClose}>
      <div class="row">
        <Tabs label={t.share} variant="pills" tabs={tabs} selected={form} onSelect={setForm} />
      </div>
      <TextArea label={t[form]} hideLabel hint={t[`${form}Hint`]} value={texts[form]} rows={6} mono readOnly />
      <DialogActions>
        <CopyButton text={texts[form]} labelled />
      </DialogActions>
    </Dialog>
  );
}
