import { useClient } from "../api/client";
import type { Snapshot } from "../code/program";
import { toFragment } from "../code/share";
import { iframeMarkup, programMarkup } from "../embed/markup";
import { useResource } from "../lib/hooks";
import { SharingDialog } from "../ui/SharingDialog";
import { t } from "./messages";

const FORMS = ["link", "embed", "iframe"] as const;

export function ShareDialog({ snapshot, onClose }: { snapshot: Snapshot; onClose(): void }) {
  const { server } = useClient();
  const fragment = useResource("fragment", () => toFragment(snapshot)).data;
  const texts = {
    link: fragment ? `${server}/${fragment}` : "",
    embed: programMarkup(server, snapshot),
    iframe: fragment ? iframeMarkup(`${server}/embed${fragment}`) : "",
  };
  const forms = FORMS.map((id) => ({ id, label: t[id], hint: t[`${id}Hint`], text: texts[id] }));
  return <SharingDialog title={t.shareTitle} forms={forms} onClose={onClose} />;
}
