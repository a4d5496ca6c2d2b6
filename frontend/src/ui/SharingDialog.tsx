import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { CopyButton } from "./Button";
import { Dialog, DialogActions } from "./Dialog";
import { TextArea } from "./form";
import { Tabs } from "./Tabs";

interface SharingDialogProps {
  title: string;
  forms: readonly { id: string; label: string; hint: string; text: string }[];
  onClose(): void;
  /** Further buttons. */
  children?: ComponentChildren;
}

/** Offers something to copy in several forms, such as a link and a snippet. */
export function SharingDialog({ title, forms, onClose, children }: SharingDialogProps) {
  const [chosen, setChosen] = useState<string>();
  const form = forms.find(({ id }) => id === chosen) ?? forms[0];
  if (!form) return null;
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="row">
        <Tabs label={title} variant="pills" tabs={forms} selected={form.id} onSelect={setChosen} />
      </div>
      <TextArea label={form.label} hideLabel hint={form.hint} value={form.text} rows={6} mono readOnly />
      <DialogActions>
        {children}
        <CopyButton text={form.text} labelled />
      </DialogActions>
    </Dialog>
  );
}
