import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Dialog, DialogActions } from "../../ui/Dialog";
import { TextArea } from "../../ui/form";
import { common } from "../../ui/messages";
import type { Conflict, Resolutions } from "../draft";
import type { Content } from "../merge";
import { t } from "./messages";

interface ConflictDialogProps {
  conflicts: readonly Conflict[];
  onResolve(resolutions: Resolutions): void;
  onClose(): void;
}

/** Shows both versions of each file, and lets the author make one of them. */
export function ConflictDialog({ conflicts, onResolve, onClose }: ConflictDialogProps) {
  const [resolutions, setResolutions] = useState<Resolutions>(
    () => new Map(conflicts.map(({ name, mine, theirs }) => [name, { theirs, text: mine }])),
  );
  return (
    <Dialog title={t.conflict} wide onClose={onClose}>
      <p class="muted">{t.conflictHint}</p>
      {conflicts.map(({ name, mine, theirs }) => {
        const text = resolutions.get(name)?.text;
        const set = (next: Content) => setResolutions(new Map(resolutions).set(name, { theirs, text: next }));
        const deleted = (content?: Content) => (content === null ? t.deleted : undefined);
        return (
          <section key={name} class="stack conflict" aria-label={name}>
            <div class="row">
              <code class="spacer">{name}</code>
              <Button variant="quiet" onClick={() => set(text === theirs ? mine : theirs)}>
                {text === theirs ? t.useMine : t.useTheirs}
              </Button>
            </div>
            <div class="fields">
              <TextArea label={t.theirs} value={theirs ?? ""} placeholder={deleted(theirs)} rows={9} mono readOnly />
              <TextArea label={t.toSave} value={text ?? ""} placeholder={deleted(text)} rows={9} mono onChange={set} />
            </div>
          </section>
        );
      })}
      <DialogActions>
        <Button onClick={onClose}>{common.cancel}</Button>
        <Button variant="primary" onClick={() => onResolve(resolutions)}>
          {t.save}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
