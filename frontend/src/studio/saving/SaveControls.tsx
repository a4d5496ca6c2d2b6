import { Check, Save, Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useAction, useLatest } from "../../lib/hooks";
import { modifierKey } from "../../lib/shortcut";
import { Button, IconButton } from "../../ui/Button";
import { useConfirm } from "../../ui/confirm";
import { FailureDialog } from "../../ui/FailureDialog";
import { rejudge } from "../api";
import type { Conflict, Resolutions } from "../draft";
import type { SectionProps } from "../hooks";
import { t as studio } from "../messages";
import { ConflictDialog } from "./ConflictDialog";
import { ImpactDialog } from "./ImpactDialog";
import { t } from "./messages";

/** Saving, with what may stand in its way: verdicts that would change, and other people's changes. */
export function SaveControls({ draft }: Pick<SectionProps, "draft">) {
  const [reviewing, setReviewing] = useState<number>();
  const [clash, setClash] = useState<{ conflicts: Conflict[]; thenRejudge: boolean }>();
  const [confirmation, confirm] = useConfirm();
  const dirty = draft.dirty.value;

  async function commit(thenRejudge: boolean, resolutions?: Resolutions) {
    setReviewing(undefined);
    const conflicts = await draft.save(resolutions);
    setClash(conflicts.length > 0 ? { conflicts, thenRejudge } : undefined);
    if (thenRejudge && conflicts.length === 0) await rejudge(draft.client, draft.id);
  }
  async function begin() {
    // Colleagues save and students submit while the author works.
    await draft.follow();
    const submissions = draft.affectsVerdicts() ? (await draft.ask("outline", {})).submissions : 0;
    if (submissions > 0) setReviewing(submissions);
    else await commit(false);
  }
  const action = useAction((step: () => Promise<void>) => step());
  useSaveShortcut(() => dirty && !reviewing && !clash && action.start(begin));

  const discard = () =>
    confirm({
      title: t.discard,
      warning: t.discardWarning([...draft.changes.value.keys()].slice(0, 10).join(", ")),
      action: t.discard,
      onConfirm: () => action.start(() => draft.discard()),
    });
  return (
    <>
      <span class="row muted save-state" role="status">
        {dirty ? <span class="dot" data-tone="warn" /> : <Check />}
        <span class="save-state-text">{dirty ? studio.unsaved : t.saved}</span>
      </span>
      {dirty && <IconButton icon={Undo2} label={t.discard} onClick={discard} />}
      <Button
        variant={dirty ? "primary" : "secondary"}
        icon={Save}
        collapses
        shortcut={`${modifierKey} S`}
        busy={action.busy}
        disabled={!dirty}
        onClick={() => action.start(begin)}
      >
        {t.save}
      </Button>
      {confirmation}
      {reviewing && (
        <ImpactDialog
          draft={draft}
          total={reviewing}
          onSave={(thenRejudge) => action.start(() => commit(thenRejudge))}
          onClose={() => setReviewing(undefined)}
        />
      )}
      {clash && (
        <ConflictDialog
          key={clash}
          conflicts={clash.conflicts}
          onResolve={(resolutions) => action.start(() => commit(clash.thenRejudge, resolutions))}
          onClose={() => setClash(undefined)}
        />
      )}
      <FailureDialog title={t.notDone} of={action} />
    </>
  );
}

function useSaveShortcut(save: () => void): void {
  const latest = useLatest(save);
  useEffect(() => {
    function listener(event: KeyboardEvent) {
      // The key's place counts on a layout without Latin letters.
      const letter = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
      if (letter !== "KeyS" || event.altKey || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      latest.current();
    }
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
