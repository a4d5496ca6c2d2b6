import { ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useClient } from "../api/client";
import type { Card, Cards, MistakeKind } from "../api/types";
import { locale } from "../i18n/locale";
import { useResource } from "../lib/hooks";
import { Loaded } from "../ui/Loaded";
import { CardExamples, CardText, Wording } from "./Card";
import { t } from "./pageMessages";
import "./pages.css";

export function useCards(query: string) {
  const client = useClient();
  const lang = locale.value;
  return useResource(`${lang} ${query}`, () => client.get<Cards>("cards", { q: query, lang }));
}

interface RowProps {
  title: string;
  subtitle?: string;
  /** What follows the title. */
  facts: ComponentChildren;
  startOpen?: boolean;
  children: ComponentChildren;
}

/** A row of a list that unfolds. */
export function CardRow({ title, subtitle, facts, startOpen = false, children }: RowProps) {
  const [open, setOpen] = useState(startOpen);
  return (
    <details class="card-row" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight />
        <strong>
          <Wording text={title} />
          {subtitle && (
            <small class="muted">
              <Wording text={subtitle} />
            </small>
          )}
        </strong>
        {facts}
      </summary>
      {open && children}
    </details>
  );
}

export function WholeCard({ card }: { card: Card }) {
  return (
    <div class="card-text">
      <CardText card={card} />
      <CardExamples card={card} />
    </div>
  );
}

/** A kind of mistake, which unfolds into its card. */
export function MistakeRow({ mistake, children }: { mistake: MistakeKind; children: ComponentChildren }) {
  const { cause_id, cause_title, glossary_id } = mistake;
  const id = cause_id ?? glossary_id;
  return (
    <CardRow title={mistakeName(mistake)} subtitle={cause_title && t.mostly(cause_title)} facts={children}>
      {id && <NamedCard id={id} />}
    </CardRow>
  );
}

/** An exception with no card of its own has the title of all crashes, and so needs its class beside it. */
export function mistakeName({ key, title, glossary_id }: MistakeKind): string {
  const [kind, detail] = key.split(":");
  return detail && glossary_id === kind ? `${title}: ${detail}` : (title ?? key);
}

function NamedCard({ id }: { id: string }) {
  return <Loaded resource={useCards(id)}>{({ cards: [card] }) => card && <WholeCard card={card} />}</Loaded>;
}
