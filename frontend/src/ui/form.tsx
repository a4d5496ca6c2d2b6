import { ChevronDown } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { classes } from "../lib/classes";
import "./form.css";

interface Labelled {
  label: string;
  /** Keeps the label for screen readers alone. */
  hideLabel?: boolean;
  hint?: ComponentChildren;
  error?: string;
}

interface ControlAttributes {
  id: string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
}

/** Ties a label and a hint or an error to any control. */
export function Field(props: Labelled & { children(control: ControlAttributes): ComponentChildren }) {
  const id = useId();
  const note = props.error ?? props.hint;
  return (
    <div class="field">
      <label for={id} class={classes(props.hideLabel && "visually-hidden")}>
        {props.label}
      </label>
      {props.children({ id, "aria-describedby": note ? `${id}-note` : undefined, "aria-invalid": !!props.error })}
      {note && (
        <p id={`${id}-note`} class={props.error ? "field-error" : "field-hint"} aria-live="polite">
          {note}
        </p>
      )}
    </div>
  );
}

interface TextProps extends Labelled {
  value: string;
  onChange?(value: string): void;
  name?: string;
  placeholder?: string;
  required?: boolean;
  readOnly?: boolean;
  autofocus?: boolean;
  /** For code, data and addresses. */
  mono?: boolean;
}

interface TextFieldProps extends TextProps {
  type?: "text" | "password" | "search" | "number" | "email";
  autocomplete?: string;
  minLength?: number;
}

export function TextField({ label, hideLabel, hint, error, onChange, mono, type = "text", ...rest }: TextFieldProps) {
  return (
    <Field {...{ label, hideLabel, hint, error }}>
      {(control) => (
        <input
          {...control}
          {...rest}
          // Preact's types want one literal here.
          type={type as "text"}
          class={classes("input", mono && "mono")}
          spellcheck={false}
          autocapitalize="off"
          onInput={(event) => onChange?.(event.currentTarget.value)}
          onFocus={(event) => rest.readOnly && event.currentTarget.select()}
        />
      )}
    </Field>
  );
}

export function TextArea({ label, hideLabel, hint, error, onChange, mono, ...rest }: TextProps & { rows?: number }) {
  return (
    <Field {...{ label, hideLabel, hint, error }}>
      {(control) => (
        <textarea
          {...control}
          {...rest}
          class={classes("input", mono && "mono")}
          spellcheck={!mono}
          autocapitalize={mono ? "off" : undefined}
          onInput={(event) => onChange?.(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface SelectProps<T extends string> extends Labelled {
  value: T;
  options: readonly { value: T; label: string; disabled?: boolean }[];
  onChange(value: NoInfer<T>): void;
}

export function Select<T extends string>({ value, options, onChange, ...labelled }: SelectProps<T>) {
  return (
    <Field {...labelled}>
      {(control) => (
        <span class="select">
          <select
            {...control}
            class="input"
            value={value}
            onChange={(event) => onChange(event.currentTarget.value as T)}
          >
            {options.map((option) => (
              <option key={option.value} value={option.value} disabled={option.disabled}>
                {option.label}
              </option>
            ))}
          </select>
          <ChevronDown />
        </span>
      )}
    </Field>
  );
}

/** A column of fields that Enter submits. */
export function Form({ onSubmit, children }: { onSubmit(): void; children: ComponentChildren }) {
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}
