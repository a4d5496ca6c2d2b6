import type { ComponentChildren } from "preact";
import { useTitle } from "../lib/hooks";
import { Logo } from "../ui/Logo";
import "./account.css";

export function AccountCard({ title, lead, children }: { title: string; lead?: string; children: ComponentChildren }) {
  useTitle(title);
  return (
    <div class="account-card stack">
      <div class="account-card-head">
        <Logo size={36} />
        <h1>{title}</h1>
        {lead && <p class="muted">{lead}</p>}
      </div>
      {children}
    </div>
  );
}
