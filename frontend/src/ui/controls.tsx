import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { Button } from "./Button";
import { Field } from "./form";
import "./controls.css";

interface CheckboxProps {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}

export function Checkbox({ checked, onChange, children }: CheckboxProps) {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {children}
    </label>
  );
}

interface ChoicesProps {
  label: string;
  hideLabel?: boolean;
  options: readonly { value: string; label: string }[];
  chosen: readonly string[];
  onChange(chosen: string[]): void;
}

/** Any number of some options. */
export function Choices({ label, hideLabel, options, chosen, onChange }: ChoicesProps) {
  return (
    <fieldset class="choices">
      <legend class={hideLabel ? "visually-hidden" : undefined}>{label}</legend>
      {options.map(({ value, label: text }) => (
        <Checkbox
          key={value}
          checked={chosen.includes(value)}
          onChange={(on) => onChange(on ? [...chosen, value] : chosen.filter((each) => each !== value))}
        >
          {text}
        </Checkbox>
      ))}
    </fieldset>
  );
}

interface NumberFieldProps {
  label: string;
  hideLabel?: boolean;
  placeholder?: string;
  whole?: boolean;
  value: number | undefined;
  /** Gets undefined for an empty field, and nothing while the text is not yet a number. */
  onChange(value: number | undefined): void;
}

export function NumberField({ label, hideLabel, placeholder, whole, value, onChange }: NumberFieldProps) {
  const [typed, setTyped] = useState<string>();
  const parse = (text: string) => (text.trim() ? Number(text.replace(",", ".")) : undefined);
  const valid = (number = 0) => number >= 0 && (whole ? Number.isSafeInteger(number) : Number.isFinite(number));
  return (
    <Field label={label} hideLabel={hideLabel}>
      {(control) => (
        <input
          {...control}
          class="input"
          inputMode={whole ? "numeric" : "decimal"}
          placeholder={placeholder}
          aria-invalid={typed !== undefined && !valid(parse(typed))}
          value={typed ?? value ?? ""}
          onBlur={() => setTyped(undefined)}
          onInput={({ currentTarget: { value: text } }) => {
            setTyped(text);
            if (valid(parse(text))) onChange(parse(text));
          }}
        />
      )}
    </Field>
  );
}

interface FileButtonProps {
  icon: LucideIcon;
  variant?: "secondary" | "quiet";
  accept?: string;
  multiple?: boolean;
  folder?: boolean;
  busy?: boolean;
  onChoose(files: File[]): void;
  children: string;
}

export function FileButton({ accept, multiple, folder, onChoose, ...look }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  function open() {
    if (!input.current) return;
    input.current.webkitdirectory = !!folder;
    input.current.click();
  }
  return (
    <>
      <Button {...look} onClick={open} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) onChoose([...currentTarget.files]);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

/** A part of a page of settings: what it is about on one side, its controls on the other. */
export function Topic({ title, hint, children }: { title: string; hint: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <section class="topic" aria-labelledby={id}>
      <div>
        <h2 id={id}>{title}</h2>
        <p class="muted">{hint}</p>
      </div>
      <div class="stack">{children}</div>
    </section>
  );
}
