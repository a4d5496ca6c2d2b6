import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { moveFocus } from "./roving";
import "./tabs.css";

export interface Tab<T extends string> {
  id: T;
  label: ComponentChildren;
  icon?: LucideIcon;
}

interface TabsProps<T extends string> {
  label: string;
  tabs: readonly Tab<T>[];
  selected: T;
  onSelect(id: NoInfer<T>): void;
  /** Underlined tabs head a panel; pills choose among equals. */
  variant?: "underline" | "pills";
}

export function Tabs<T extends string>({ label, tabs, selected, onSelect, variant = "underline" }: TabsProps<T>) {
  return (
    <div
      class={`tabs ${variant}`}
      role="tablist"
      aria-label={label}
      onKeyDown={(event) => moveFocus(event, "[role=tab]")?.click()}
    >
      {tabs.map(({ id, label: text, icon: Icon }) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === selected}
          tabIndex={id === selected ? 0 : -1}
          onClick={() => onSelect(id)}
        >
          {Icon && <Icon />}
          {text}
        </button>
      ))}
    </div>
  );
}
