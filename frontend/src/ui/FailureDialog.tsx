import type { Action } from "../lib/hooks";
import { Dialog } from "./Dialog";
import { ErrorNotice } from "./Loaded";

/** Says why an action failed, where its button has no room for a notice. */
export function FailureDialog({ title, of }: { title: string; of: Pick<Action<[]>, "error" | "dismiss"> }) {
  return of.error ? (
    <Dialog title={title} onClose={of.dismiss}>
      <ErrorNotice error={of.error} />
    </Dialog>
  ) : null;
}
