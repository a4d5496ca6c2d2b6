import { useState } from "preact/hooks";
import { FormDialog } from "../ui/FormDialog";
import { TextArea, TextField } from "../ui/form";
import { t } from "./messages";

const LISTS = ["extensions", "aliases", "env", "toolchain"] as const;

/** The keys of a language that the form changes. All others pass through as they are. */
export type Definition = Record<"id" | "name" | "main" | "run", string> &
  Partial<Record<(typeof LISTS)[number], string[]>> & { compile?: string; guest?: string; disabled?: boolean };

interface LanguageDialogProps {
  original: Definition;
  onSave(definition: Definition): Promise<void>;
  onClose(): void;
}

export function LanguageDialog({ original, onSave, onClose }: LanguageDialogProps) {
  const [definition, setDefinition] = useState(original);
  const bind = (key: "id" | "name" | "main" | "run" | "compile") => ({
    value: definition[key] ?? "",
    onChange: (value: string) => setDefinition({ ...definition, [key]: value }),
  });
  function save() {
    const lists = LISTS.map((key) => [key, definition[key]?.map((item) => item.trim()).filter(Boolean)]);
    return onSave({ ...definition, ...Object.fromEntries(lists) });
  }
  return (
    <FormDialog
      title={original.id ? t.editOf(original.name) : t.newLanguage}
      action={t.save}
      wide
      onSubmit={save}
      onClose={onClose}
    >
      <div class="fields">
        <TextField label={t.displayName} {...bind("name")} required autofocus />
        <TextField label={t.id} {...bind("id")} readOnly={!!original.id} required mono />
        <TextField label={t.main} {...bind("main")} placeholder="main.rb" required mono />
      </div>
      <TextField label={t.compile} {...bind("compile")} mono />
      <TextField label={t.run} {...bind("run")} placeholder="ruby {src}" required mono />
      <div class="fields language-lists">
        {LISTS.map((key) => (
          <TextArea
            key={key}
            label={t[key]}
            placeholder={t.onePerLine}
            rows={2}
            mono
            value={definition[key]?.join("\n") ?? ""}
            onChange={(text) => setDefinition({ ...definition, [key]: text.split("\n") })}
          />
        ))}
      </div>
    </FormDialog>
  );
}
