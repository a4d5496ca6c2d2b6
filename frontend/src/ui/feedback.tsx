import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { common } from "./messages";
import "./feedback.css";

export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

const toneIcons = { neutral: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

export function Spinner() {
  return <span class="spinner" aria-hidden="true" />;
}

/** Stands in for content that is on its way. It fades in late, so that a quick answer shows no flash. */
export function Skeleton() {
  return (
    <div class="skeleton" role="status" aria-label={common.loading}>
      <i />
      <i />
      <i />
      <i />
    </div>
  );
}

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ComponentChildren }) {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

interface NoticeProps {
  tone?: Tone;
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ tone = "neutral", action, children }: NoticeProps) {
  const Icon = toneIcons[tone];
  return (
    <div class="notice" data-tone={tone} role={tone === "bad" ? "alert" : "status"}>
      <Icon />
      <div class="notice-text">{children}</div>
      {action}
    </div>
  );
}

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  action?: ComponentChildren;
  children?: ComponentChildren;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps) {
  return (
    <div class="empty-state">
      <span class="empty-state-icon">
        <Icon />
      </span>
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {action}
    </div>
  );
}
