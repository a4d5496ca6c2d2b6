import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./Button";
import { Dialog, DialogActions } from "./Dialog";
import { common } from "./messages";

export interface Question {
  title: string;
  warning: string;
  /** The verb on the button that goes ahead. */
  action: string;
  onConfirm(): void;
}

/** Asks before something is lost. Render the dialog anywhere in the component. */
export function useConfirm(): [dialog: ComponentChildren, ask: (question: Question) => void] {
  const [question, ask] = useState<Question>();
  const close = () => ask(undefined);
  function confirm() {
    close();
    question?.onConfirm();
  }
  const dialog = question && (
    <Dialog title={question.title} onClose={close}>
      <p class="muted">{question.warning}</p>
      <DialogActions>
        <Button autofocus onClick={close}>
          {common.cancel}
        </Button>
        <Button variant="danger" onClick={confirm}>
          {question.action}
        </Button>
      </DialogActions>
    </Dialog>
  );
  return [dialog, ask];
}
