import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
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
  const list = useRef<HTMLDivElement>(null);
  // Centres the selected tab among more than fit. scrollIntoView would move a host page too.
  useEffect(() => {
    const [all, tab] = [list.current, list.current?.querySelector("[aria-selected=true]")].map((each) =>
      each?.getBoundingClientRect(),
    );
    if (all && tab) list.current?.scrollBy(tab.x - all.x - (all.width - tab.width) / 2, 0);
  }, [selected]);
  return (
    <div
      ref={list}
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
