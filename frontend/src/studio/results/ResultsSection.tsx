import { ChartNoAxesColumn, RotateCw } from "lucide-preact";
import { useState } from "preact/hooks";
import { personName } from "../../account/personName";
import { path } from "../../api/http";
import type { Gradebook, GradebookRow, Status, Submissions } from "../../api/types";
import { formatDate, formatNumber } from "../../i18n/format";
import { useAction } from "../../lib/hooks";
import { usePolled } from "../../lib/poll";
import { SubmissionDialog } from "../../problems/SubmissionDialog";
import { Button } from "../../ui/Button";
import { useConfirm } from "../../ui/confirm";
import { DownloadButton } from "../../ui/Download";
import { EmptyState, Notice, Spinner } from "../../ui/feedback";
import { ErrorNotice, Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/layout";
import { type Column, Table } from "../../ui/Table";
import { rejudge } from "../api";
import type { SectionProps } from "../hooks";
import { t as studio } from "../messages";
import { Outcome, StatusMark } from "../Outcome";
import { t } from "./messages";

const REFRESH_MS = 2000;
/** Rows are shown about this many cells at a time, so that a large class with many tests stays quick. */
const CELLS = 5000;

type Opened = Pick<GradebookRow, "run_id" | "created_at">;

export function ResultsSection({ draft }: SectionProps) {
  const { client, id } = draft;
  const book = usePolled(id, REFRESH_MS, () => client.get<Gradebook>(path`problems/${id}/gradebook`));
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
          {studio.systemErrors(errors)}
        </Notice>
      )}
      <ErrorNotice error={action.error} />
      <Panel label={studio.results} head={head} class="gradebook">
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
  const testColumn = (test: string): Column<GradebookRow> => ({
    title: (
      <>
        {test}
        <small title={t.passRate}>{formatNumber(passRate(test), 0)}%</small>
      </>
    ),
    class: "case-cell",
    cell: ({ cases }) => Object.hasOwn(cases, test) && <StatusMark status={cases[test] as Status} />,
  });
  return (
    <>
      <Table
        label={studio.results}
        rows={shown}
        keyOf={({ user }) => user.id}
        columns={[
          {
            title: studio.student,
            cell: (row) => (
              <button type="button" class="row-link" title={row.user.username} onClick={() => onOpen(row)}>
                {personName(row.user)}
              </button>
            ),
          },
          { title: t.best, cell: (row) => <Outcome {...row} /> },
          ...tests.map(testColumn),
          { title: t.attempts, class: "figures", cell: ({ attempts }) => attempts },
          { title: studio.submitted, class: "figures muted", cell: ({ created_at }) => formatDate(created_at) },
        ]}
      />
      {shown.length < rows.length && (
        <Button variant="quiet" onClick={() => setPages(pages + 1)}>
          {t.showMore}
        </Button>
      )}
    </>
  );
}
