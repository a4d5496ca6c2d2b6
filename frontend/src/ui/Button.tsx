import { Check, Copy, type LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { classes } from "../lib/classes";
import { Spinner } from "./feedback";
import { common } from "./messages";
import "./button.css";

type Variant = "primary" | "secondary" | "quiet" | "danger";

interface Look {
  variant?: Variant;
  icon?: LucideIcon;
  /** Shows the icon alone on a phone. */
  collapses?: boolean;
  class?: string;
  children?: ComponentChildren;
}

type ButtonProps = Omit<ButtonHTMLAttributes<HTMLButtonElement>, keyof Look> &
  Look & { busy?: boolean; shortcut?: string };

export function Button(props: ButtonProps) {
  const { variant = "secondary", icon: Icon, collapses, busy, shortcut, class: name, children, ...rest } = props;
  return (
    <button type="button" class={classes("button", variant, collapses && "collapses", name)} aria-busy={busy} {...rest}>
      {busy ? <Spinner /> : Icon && <Icon />}
      {children && <span class="button-label">{children}</span>}
      {shortcut && (
        <span aria-hidden="true" class="button-shortcut">
          {shortcut}
        </span>
      )}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string; icon: LucideIcon }) {
  return <Button variant="quiet" class="icon-only" aria-label={label} title={label} {...rest} />;
}

export function LinkButton({ href, variant = "secondary", icon: Icon, children }: Look & { href: string }) {
  return (
    <a href={href} class={classes("button", variant)}>
      {Icon && <Icon />}
      {children}
    </a>
  );
}

/** Copies a text. Pages served over plain HTTP have no clipboard, and so no button. */
export function CopyButton({ text, labelled }: { text: string | (() => string); labelled?: boolean }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);
  if (!navigator.clipboard) return null;

  const label = copied ? common.copied : common.copy;
  const icon = copied ? Check : Copy;
  async function copy() {
    await navigator.clipboard.writeText(typeof text === "string" ? text : text());
    setCopied(true);
  }
  if (!labelled) return <IconButton icon={icon} label={label} onClick={copy} />;
  return (
    <Button icon={icon} onClick={copy}>
      {label}
    </Button>
  );
}
