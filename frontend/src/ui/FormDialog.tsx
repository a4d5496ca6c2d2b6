import type { ComponentChildren } from "preact";
import { useAction } from "../lib/hooks";
import { Button } from "./Button";
import { Dialog, DialogActions } from "./Dialog";
import { Form } from "./form";
import { ErrorNotice } from "./Loaded";
import { common } from "./messages";

interface FormDialogProps {
  title: string;
  /** The verb on the button that submits. */
  action: string;
  wide?: boolean;
  /** If this throws, the dialog stays open with the reason and all that was typed. */
  onSubmit(): unknown;
  onClose(): void;
  children: ComponentChildren;
}

export function FormDialog({ title, action, wide, onSubmit, onClose, children }: FormDialogProps) {
  const submit = useAction(async () => {
    await onSubmit();
    onClose();
  });
  return (
    <Dialog title={title} wide={wide} onClose={onClose}>
      <Form onSubmit={submit.start}>
        {children}
        <ErrorNotice error={submit.error} />
        <DialogActions>
          <Button onClick={onClose}>{common.cancel}</Button>
          <Button type="submit" variant="primary" busy={submit.busy}>
            {action}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
