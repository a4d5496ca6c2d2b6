import { ExternalLink, Lightbulb } from "lucide-preact";
import type { Card as CardData } from "../api/types";
import { t } from "./messages";
import "./card.css";

/** A card's text, in which code stands between backticks. */
export function Wording({ text }: { text: string }) {
  return <>{text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

/** What a card says beneath its title. */
export function CardText({ card }: { card: CardData }) {
  return (
    <>
      {[card.summary, card.advice].map(
        (text, index) =>
          text && (
            <p key={index}>
              <Wording text={text} />
            </p>
          ),
      )}
    </>
  );
}

export function CardExamples({ card }: { card: CardData }) {
  const { wrong, right, examples = [], docs_url } = card;
  return (
    <div class="card-examples">
      {wrong && <Example label={t.wrong} tone="bad" code={wrong} />}
      {right && <Example label={t.right} tone="good" code={right} />}
      {examples.map((code) => (
        <Example key={code} label={t.example} tone="neutral" code={code} />
      ))}
      {docs_url && (
        <a class="row" href={docs_url} target="_blank" rel="noopener noreferrer">
          <ExternalLink />
          {t.readMore}
        </a>
      )}
    </div>
  );
}

function Example({ label, tone, code }: { label: string; tone: string; code: string }) {
  return (
    <figure data-tone={tone}>
      <figcaption>{label}</figcaption>
      <pre>{code}</pre>
    </figure>
  );
}

/** A card beside a failure, with its examples folded away. */
export function Card({ card }: { card: CardData }) {
  return (
    <div class="explanation card-text" data-card={card.id} role="note" aria-label={t.explanation}>
      <strong class="explanation-title">
        <Lightbulb />
        <span>
          <Wording text={card.title} />
        </span>
      </strong>
      <CardText card={card} />
      {(card.wrong || card.examples?.length || card.docs_url) && (
        <details>
          <summary>{t.example}</summary>
          <CardExamples card={card} />
        </details>
      )}
    </div>
  );
}
