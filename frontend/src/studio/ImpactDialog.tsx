import { useState } from "preact/hooks";
import type { Impact } from "../api/types";
import { formatDate } from "../i18n/format";
import { Button } from "../ui/Button";
import { Table } from "../ui/controls";
import { Dialog, DialogActions } from "../ui/Dialog";
import { Notice } from "../ui/feedback";
import { ErrorNotice } from "../ui/Loaded";
import { common } from "../ui/messages";
import type { Draft } from "./draft";
import { useLive } from "./hooks";
import { t } from "./messages";
import { Outcome, personName } from "./Outcome";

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
        <Table label={t.impact}>
          <thead>
            <tr>
              <th>{t.student}</th>
              <th class="wide-only">{t.submitted}</th>
              <th>{t.now}</th>
              <th>{t.afterRejudge}</th>
            </tr>
          </thead>
          <tbody>
            {changes.map(({ submission, ...result }) => (
              <tr key={submission.run_id}>
                <th scope="row">{personName(submission.user)}</th>
                <td class="muted wide-only">{formatDate(submission.created_at)}</td>
                <td>{submission.verdict && <Outcome {...submission} status={submission.verdict} />}</td>
                <td>
                  <Outcome {...result} />
                </td>
              </tr>
            ))}
          </tbody>
        </Table>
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
