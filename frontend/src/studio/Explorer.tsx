import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { FormDialog } from "../ui/FormDialog";
import { TextField } from "../ui/form";
import { Panel } from "../ui/layout";
import { moveFocus } from "../ui/roving";
import { t } from "./messages";

export interface Entry {
  id: string;
  /** Entries that follow each other under one heading are listed together. */
  heading: string;
  label: ComponentChildren;
  changed: boolean;
}

interface ExplorerProps {
  label: string;
  actions: ComponentChildren;
  entries: readonly Entry[];
  selected?: string;
  onSelect(id: string): void;
  children: ComponentChildren;
}

/** A list at the side of whatever is chosen in it. */
export function Explorer({ label, actions, entries, selected, onSelect, children }: ExplorerProps) {
  const head = (
    <>
      <h2 class="panel-title spacer">{label}</h2>
      {actions}
    </>
  );
  return (
    <div class="explorer">
      <Panel label={label} head={head}>
        <nav class="explorer-list" aria-label={label} onKeyDown={(event) => moveFocus(event, "button")?.click()}>
          {entries.map(({ id, heading, label: text, changed }, index) => [
            heading && heading !== entries[index - 1]?.heading && <h3 key={`${id}/`}>{heading}</h3>,
            <button
              key={id}
              type="button"
              aria-current={id === selected}
              tabIndex={id === selected ? 0 : -1}
              onClick={() => onSelect(id)}
            >
              {text}
              {changed && <span class="dot" data-tone="warn" role="img" aria-label={t.unsaved} />}
            </button>,
          ])}
        </nav>
      </Panel>
      {children}
    </div>
  );
}

interface NameDialogProps {
  title: string;
  hint?: string;
  onName(name: string): void;
  onClose(): void;
}

export function NameDialog({ title, hint, onName, onClose }: NameDialogProps) {
  const [name, setName] = useState("");
  return (
    <FormDialog title={title} action={t.add} onSubmit={() => name.trim() && onName(name.trim())} onClose={onClose}>
      <TextField label={t.name} hint={hint} value={name} onChange={setName} required autofocus mono />
    </FormDialog>
  );
}
