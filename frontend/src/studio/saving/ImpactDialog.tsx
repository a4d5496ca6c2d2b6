import { useState } from "preact/hooks";
import { personName } from "../../account/personName";
import type { Impact } from "../../api/types";
import { formatDate } from "../../i18n/format";
import { Button } from "../../ui/Button";
import { Dialog, DialogActions } from "../../ui/Dialog";
import { Notice } from "../../ui/feedback";
import { ErrorNotice } from "../../ui/Loaded";
import { common } from "../../ui/messages";
import { Table } from "../../ui/Table";
import type { Draft } from "../draft";
import { useLive } from "../hooks";
import { t as studio } from "../messages";
import { Outcome } from "../Outcome";
import { t } from "./messages";

interface ImpactDialogProps {
  draft: Draft;
  /** How many submissions the problem has. */
  total: number;
  onSave(thenRejudge: boolean): void;
  onClose(): void;
}

/** Judges every submission by the draft, and lists those that would fare otherwise. */
export function ImpactDialog({ draft, total, onSave, onClose }: ImpactDialogProps) {
  const [{ judged, changes }, setImpact] = useState<Impact>({ judged: 0, changes: [] });
  const { busy, error } = useLive([draft], async (abort) => {
    let after: string | undefined;
    do {
      const page = await draft.ask("impact", { after }, abort);
      setImpact((sum) => ({ judged: sum.judged + page.judged, changes: [...sum.changes, ...page.changes] }));
      after = page.next;
    } while (after);
  });
  const unaffected = !busy && !error && changes.length === 0;
  return (
    <Dialog title={t.impact} wide onClose={onClose}>
      {busy && <progress class="studio-progress" value={judged} max={total} aria-label={t.impact} />}
      <ErrorNotice error={error} />
      {!error && (
        <Notice tone={changes.length > 0 ? "warn" : busy ? "neutral" : "good"}>
          {busy ? t.impactProgress(judged, total) : t.impactSummary(changes.length, judged)}
        </Notice>
      )}
      {changes.some(({ status }) => status === "SE") && <Notice tone="bad">{t.impactBreaks}</Notice>}
      {changes.length > 0 && (
        <Table
          label={t.impact}
          rows={changes}
          keyOf={({ submission }) => submission.run_id}
          columns={[
            { title: studio.student, cell: ({ submission }) => personName(submission.user) },
            {
              title: studio.submitted,
              class: "muted wide-only",
              cell: ({ submission }) => formatDate(submission.created_at),
            },
            {
              title: t.now,
              cell: ({ submission }) => submission.verdict && <Outcome {...submission} status={submission.verdict} />,
            },
            { title: t.afterRejudge, cell: (change) => <Outcome {...change} /> },
          ]}
        />
      )}
      <DialogActions>
        <Button onClick={onClose}>{common.cancel}</Button>
        <Button variant={unaffected ? "primary" : "secondary"} onClick={() => onSave(false)}>
          {unaffected ? t.save : t.saveOnly}
        </Button>
        {!unaffected && (
          <Button variant="primary" onClick={() => onSave(true)}>
            {t.saveAndRejudge}
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
