import { BookmarkPlus, ChevronRight, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { personName } from "../../account/personName";
import type { Check, PastedOutput } from "../../api/types";
import { formatNumber } from "../../i18n/format";
import { Sample } from "../../results/Sample";
import { statusNames } from "../../run/messages";
import { StatusBadge, statusLooks } from "../../run/status";
import { Button } from "../../ui/Button";
import { Badge } from "../../ui/feedback";
import { Menu } from "../../ui/Menu";
import type { Draft } from "../draft";
import { t } from "./messages";

const FOLDED_ROWS = 2;
const FOLDERS = { AC: "accepted", PARTIAL: "partial", WA: "wrong_answer" } as const;

export function isSurprise({ want, status }: Check): boolean {
  return !!want && want !== status;
}

export function glimpse(text: string): string {
  return text.trim().slice(0, 40).replaceAll("\n", " ↵ ") || t.empty;
}

export function Judgement({ check: { status, credit } }: { check: Check }) {
  return (
    <>
      {status === "PARTIAL" && <span class="muted figures">{formatNumber(100 * credit, 1)}%</span>}
      {status === "SE" ? <Badge tone="bad">{t.checkerFailed}</Badge> : <StatusBadge status={status} />}
    </>
  );
}

/** What the checker said to the student, and what it printed for its author. */
export function Remarks({ check: { message, printed, line } }: { check: Check }) {
  return (
    <>
      {message && <span class="check-message">{line ? t.atLine(line, message) : message}</span>}
      {printed && (
        <samp class="check-printed" title={t.printed}>
          {printed}
        </samp>
      )}
    </>
  );
}

/** Shows surprises first, and folds away most of the rest. */
export function CheckList({ draft, checks }: { draft: Draft; checks: readonly Check[] }) {
  const [unfolded, setUnfolded] = useState(false);
  const rows = checks.map((check, index) => ({ check, key: check.file ?? index }));
  rows.sort((a, b) => Number(isSurprise(b.check)) - Number(isSurprise(a.check)));
  const shown = unfolded || rows.length <= FOLDED_ROWS + 1 ? rows : rows.slice(0, FOLDED_ROWS);
  const folded = rows.slice(shown.length);
  return (
    <div class="check-list">
      {shown.map(({ check, key }) => (
        <CheckRow key={key} draft={draft} check={check} />
      ))}
      {folded.length > 0 && (
        <button type="button" onClick={() => setUnfolded(true)}>
          {t.more(folded.length, folded.filter(({ check }) => isSurprise(check)).length)}
        </button>
      )}
    </div>
  );
}

function CheckRow({ draft, check }: { draft: Draft; check: Check }) {
  const { test, input, expected, output, want, author, file, truncated } = check;
  return (
    <details class="check">
      <summary>
        <span class="row check-line">
          <ChevronRight />
          <span class="check-test">{author ? `${personName(author)} · ${test}` : test}</span>
          <code class="spacer muted">{glimpse(output)}</code>
          {want && isSurprise(check) && (
            <span class="check-want" data-tone={author ? "warn" : "bad"}>
              {(author ? t.was : t.shouldBe)(statusNames[want])}
            </span>
          )}
          <Judgement check={check} />
        </span>
        <Remarks check={check} />
      </summary>
      <div class="stack check-detail">
        <Sample label={t.input} text={input} />
        <div class="samples">
          <Sample label={t.expected} text={expected} />
          <Sample label={t.output} text={output} />
        </div>
        {check.printed && <Sample label={t.printed} text={check.printed} />}
        <div class="row">
          {!file && !truncated && <KeepMenu draft={draft} test={test} output={output} />}
          {file && !draft.readOnly && (
            <Button variant="quiet" icon={Trash2} onClick={() => draft.write([[file, null]])}>
              {t.removeExample}
            </Button>
          )}
        </div>
      </div>
    </details>
  );
}

/** Keeps an output as one of the checker's own tests, with the verdict that it must get. */
export function KeepMenu({ draft, test, output, onKept }: PastedOutput & { draft: Draft; onKept?(): void }) {
  if (draft.readOnly) return null;
  const items = (Object.keys(FOLDERS) as (keyof typeof FOLDERS)[]).map((status) => ({
    label: t.mustGet(statusNames[status]),
    icon: statusLooks[status].icon,
    onSelect() {
      // The time keeps two authors' examples apart.
      draft.write([[`checker-examples/${FOLDERS[status]}/${test}.${Date.now().toString(36)}.out`, output]]);
      onKept?.();
    },
  }));
  return (
    <Menu label={t.keep} icon={BookmarkPlus} items={items}>
      {t.keep}
    </Menu>
  );
}
