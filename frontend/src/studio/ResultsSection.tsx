import { ChartNoAxesColumn, RotateCw } from "lucide-preact";
import { useState } from "preact/hooks";
import { path } from "../api/http";
import type { Gradebook, GradebookRow, Status, Submissions } from "../api/types";
import { formatDate, formatNumber } from "../i18n/format";
import { useAction, useResource } from "../lib/hooks";
import { usePoll } from "../lib/poll";
import { SubmissionDialog } from "../problems/SubmissionDialog";

import { Button } from "../ui/Button";
import { useConfirm } from "../ui/confirm";
import { Table } from "../ui/controls";
import { DownloadButton } from "../ui/Download";
import { EmptyState, Notice, Spinner } from "../ui/feedback";
import { ErrorNotice, Loaded } from "../ui/Loaded";
import { Panel } from "../ui/layout";
import { rejudge } from "./api";
import type { SectionProps } from "./hooks";
import { t } from "./messages";
import { Outcome, personName, StatusMark } from "./Outcome";

const REFRESH_MS = 2000;
/** Rows are shown about this many cells at a time, so that a large class with many tests stays quick. */
const CELLS = 5000;

type Opened = Pick<GradebookRow, "run_id" | "created_at">;

export function ResultsSection({ draft }: SectionProps) {
  const { client, id } = draft;
  const book = useResource(id, () => client.get<Gradebook>(path`problems/${id}/gradebook`));
  usePoll(book.reload, REFRESH_MS);
  const [opened, setOpened] = useState<Opened>();
  const [confirmation, confirm] = useConfirm();
  const action = useAction((step: () => Promise<unknown>) => step());
  const errors = draft.workspace.value.system_errors;
  const { rows = [], pending = 0 } = book.data ?? {};

  const askRejudge = () =>
    confirm({
      title: t.rejudge,
      warning: t.rejudgeWarning,
      action: t.rejudge,
      onConfirm: () => action.start(() => rejudge(client, id).then(book.reload)),
    });
  async function showError() {
    const { submissions } = await client.get<Submissions>("submissions", { problem: id, verdict: "SE", limit: 1 });
    setOpened(submissions[0]);
  }
  const head = (
    <div class="row wrap spacer results-head">
      <h2 class="panel-title">{t.solvedBy(rows.filter(({ status }) => status === "AC").length, rows.length)}</h2>
      <span class="activity spacer" role="status">
        {pending > 0 && <Spinner />}
        {pending > 0 && t.pending(pending)}
      </span>
      <div class="row">
        <DownloadButton name={`${id}.csv`} path="results.csv" query={{ problem: id }}>
          {t.scoresCsv}
        </DownloadButton>
        <DownloadButton name={`${id}-sources.zip`} path="sources.zip" query={{ problem: id }}>
          {t.sourcesZip}
        </DownloadButton>
        <Button variant="quiet" icon={RotateCw} collapses onClick={askRejudge}>
          {t.rejudge}
        </Button>
      </div>
    </div>
  );
  return (
    <>
      {errors > 0 && (
        <Notice tone="bad" action={<Button onClick={() => action.start(showError)}>{t.showWhy}</Button>}>
          {t.systemErrors(errors)}
        </Notice>
      )}
      <ErrorNotice error={action.error} />
      <Panel label={t.results} head={head} class="gradebook">
        <Loaded resource={book}>
          {(data) =>
            data.rows.length > 0 ? (
              <GradeTable book={data} onOpen={setOpened} />
            ) : (
              <EmptyState icon={ChartNoAxesColumn} title={t.noResults}>
                {t.noResultsHint}
              </EmptyState>
            )
          }
        </Loaded>
      </Panel>
      {opened && <SubmissionDialog summary={opened} onClose={() => setOpened(undefined)} />}
      {confirmation}
    </>
  );
}

function GradeTable({ book: { tests, rows }, onOpen }: { book: Gradebook; onOpen(row: Opened): void }) {
  const [pages, setPages] = useState(1);
  const shown = rows.slice(0, pages * Math.ceil(CELLS / tests.length));
  const passRate = (test: string) => (100 * rows.filter(({ cases }) => cases[test] === "AC").length) / rows.length;
  return (
    <>
      <Table label={t.results}>
        <thead>
          <tr>
            <th>{t.student}</th>
            <th>{t.best}</th>
            {tests.map((test) => (
              <th key={test} class="case-cell">
                {test}
                <small title={t.passRate}>{formatNumber(passRate(test), 0)}%</small>
              </th>
            ))}
            <th class="figures">{t.attempts}</th>
            <th class="figures">{t.submitted}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <tr key={row.user.id}>
              <th scope="row">
                <button type="button" class="row-link" title={row.user.username} onClick={() => onOpen(row)}>
                  {personName(row.user)}
                </button>
              </th>
              <td>
                <Outcome {...row} />
              </td>
              {tests.map((test) => (
                <td key={test} class="case-cell">
                  {Object.hasOwn(row.cases, test) && <StatusMark status={row.cases[test] as Status} />}
                </td>
              ))}
              <td class="figures">{row.attempts}</td>
              <td class="figures muted">{formatDate(row.created_at)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      {shown.length < rows.length && (
        <Button variant="quiet" onClick={() => setPages(pages + 1)}>
          {t.showMore}
        </Button>
      )}
    </>
  );
}
