import { ChevronRight, Users } from "lucide-preact";
import { useState } from "preact/hooks";
import { useRoute } from "preact-iso";
import { personName } from "../account/personName";
import { useClient } from "../api/client";
import type { Person, SubmissionSummary, Submissions } from "../api/types";
import { formatDate } from "../i18n/format";
import { useResource } from "../lib/hooks";
import { SubmissionDialog } from "../problems/SubmissionDialog";
import { Outcome } from "../studio/Outcome";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Badge, EmptyState } from "../ui/feedback";
import { Loaded } from "../ui/Loaded";
import { Page, Panel } from "../ui/layout";
import { Table } from "../ui/Table";
import { Delivery, formatPercent, useGrades } from "./Grade";
import { t } from "./messages";
import "../problems/list.css";

/** An instructor's view of the students of one activity. */
export default function ClassPage() {
  const problem = useRoute().params.id ?? "";
  const list = useGrades(problem);
  const [student, setStudent] = useState<Person>();
  const [opened, setOpened] = useState<SubmissionSummary>();
  return (
    <Page title={t.class} lead={t.classLead}>
      <Panel label={t.class}>
        <Loaded resource={list}>
          {({ grades }) =>
            grades.length === 0 ? (
              <EmptyState icon={Users} title={t.noStudents} />
            ) : (
              <Table
                label={t.class}
                rows={grades}
                keyOf={({ user }) => user.id}
                columns={[
                  {
                    title: t.student,
                    cell: ({ user }) => (
                      <button type="button" class="row-link" onClick={() => setStudent(user)}>
                        {personName(user)}
                      </button>
                    ),
                  },
                  { title: t.best, class: "figures", cell: formatPercent },
                  {
                    title: t.gradebook,
                    cell: (grade) => (
                      <>
                        <Delivery grade={grade} /> <span class="muted delivery-error">{grade.error}</span>
                      </>
                    ),
                  },
                ]}
              />
            )
          }
        </Loaded>
      </Panel>
      {student && (
        <Dialog title={personName(student)} onClose={() => setStudent(undefined)}>
          <Work problem={problem} user={student.id} onOpen={setOpened} />
        </Dialog>
      )}
      {opened && <SubmissionDialog summary={opened} onClose={() => setOpened(undefined)} />}
    </Page>
  );
}

interface WorkProps {
  problem: string;
  user: string;
  after?: string;
  onOpen(submission: SubmissionSummary): void;
}

/** One page of a student's submissions, and the next on request. */
function Work({ onOpen, ...query }: WorkProps) {
  const client = useClient();
  const page = useResource(query.user, () => client.get<Submissions>("submissions", query));
  const [continued, setContinued] = useState(false);
  return (
    <Loaded resource={page}>
      {({ submissions, next }) => (
        <>
          {submissions.length === 0 && <p class="muted">{t.noSubmissions}</p>}
          <ul class="item-list">
            {submissions.map((each) => (
              <li key={each.run_id}>
                <button type="button" onClick={() => onOpen(each)}>
                  {each.verdict ? <Outcome {...each} status={each.verdict} /> : <Badge>{t.judging}</Badge>}
                  <span class="spacer" />
                  <span class="muted figures">{formatDate(each.created_at)}</span>
                  <ChevronRight />
                </button>
              </li>
            ))}
          </ul>
          {next && continued && <Work {...query} after={next} onOpen={onOpen} />}
          {next && !continued && <Button onClick={() => setContinued(true)}>{t.older}</Button>}
        </>
      )}
    </Loaded>
  );
}
