import { Users } from "lucide-preact";
import { useState } from "preact/hooks";
import { personName } from "../account/personName";
import { useClient } from "../api/client";
import type { ClassInsights, ClassMistake, MissingCards } from "../api/types";
import { formatNumber } from "../i18n/format";
import { locale } from "../i18n/locale";
import { type Resource, useResource } from "../lib/hooks";
import { listProblems } from "../problems/api";
import { Button } from "../ui/Button";
import { Badge, EmptyState } from "../ui/feedback";
import { Select } from "../ui/form";
import { Loaded } from "../ui/Loaded";
import { Page, Panel } from "../ui/layout";
import { Table } from "../ui/Table";
import { Wording } from "./Card";
import { MistakeRow, mistakeName } from "./CardRow";
import { LearnTabs } from "./LearnTabs";
import { t } from "./pageMessages";
import { Counting, Exports, formatSpan, Section } from "./report";

const STUDENTS_AT_ONCE = 50;

export default function ClassPage() {
  const client = useClient();
  const lang = locale.value;
  const [chosen, setChosen] = useState("");
  const problem = chosen || undefined;
  const report = useResource(`${lang} ${chosen}`, () => client.get<ClassInsights>("class-insights", { problem, lang }));
  const taught = useResource("", () => listProblems(client)).data?.problems.filter(({ editable }) => editable) ?? [];
  const options = [
    { value: "", label: t.allProblems },
    ...taught.map(({ id, title }) => ({ value: id, label: title || id })),
  ];
  const { students = [], total_runs = 0 } = report.data ?? {};
  return (
    <Page
      title={t.class}
      lead={total_runs > 0 ? t.classSummary(students.length, total_runs) : t.classLead}
      actions={total_runs > 0 && <Exports name="class-progress" path="class-insights/export" query={{ problem }} />}
    >
      <div class="class-filter">
        <LearnTabs />
        <Select label={t.problem} hideLabel value={chosen} options={options} onChange={setChosen} />
      </div>
      <ClassReport report={report} />
      <Missing />
    </Page>
  );
}

export function ClassReport({ report }: { report: Resource<ClassInsights> }) {
  return (
    <>
      <Counting report={report} />
      <Loaded resource={report}>
        {(data) =>
          data.total_runs > 0 ? (
            <>
              <Mistakes title={t.commonMistakes} report={data} category="failure" />
              <Tasks report={data} />
              <Students report={data} />
              <Mistakes title={t.styleTopic} report={data} category="lint" />
            </>
          ) : (
            <Panel label={t.class}>
              <EmptyState icon={Users} title={t.noStudents} />
            </Panel>
          )
        }
      </Loaded>
    </>
  );
}

function Mistakes({
  title,
  report,
  category,
}: { title: string; report: ClassInsights } & Pick<ClassMistake, "category">) {
  const mistakes = report.mistakes.filter((each) => each.category === category);
  const size = report.students.length;
  if (mistakes.length === 0) return null;
  return (
    <Section title={title}>
      {mistakes.map((mistake) => (
        <MistakeRow key={mistake.key} mistake={mistake}>
          {mistake.active > 0 && <Badge tone="bad">{t.activeFor(mistake.active)}</Badge>}
          <span class="share wide-only" style={{ "--share": `${(100 * mistake.students) / size}%` }} />
          <span class="muted figures">{t.ofStudents(mistake.students, size)}</span>
        </MistakeRow>
      ))}
    </Section>
  );
}

function Tasks({ report }: { report: ClassInsights }) {
  return (
    <Section title={t.problems} hint={t.mediansHint}>
      <Table
        label={t.problems}
        rows={report.tasks}
        keyOf={({ task_key }) => task_key}
        columns={[
          { title: t.problem, cell: ({ title, task_key }) => title || task_key },
          { title: t.solved, class: "figures", cell: ({ solved, tried }) => `${solved} / ${tried}` },
          {
            title: t.attempts,
            class: "figures",
            cell: (task) => (task.solved ? formatNumber(task.median_attempts) : "—"),
          },
          {
            title: t.timeToGreen,
            class: "figures",
            cell: (task) => (task.solved ? formatSpan(task.median_seconds) : "—"),
          },
        ]}
      />
    </Section>
  );
}

function Students({ report: { students, mistakes } }: { report: ClassInsights }) {
  const [count, setCount] = useState(STUDENTS_AT_ONCE);
  const namesOf = (keys: string[]) =>
    mistakes.filter(({ category, key }) => category === "failure" && keys.includes(key)).map(mistakeName);
  return (
    <Section title={t.students} hint={t.studentsHint}>
      <Table
        label={t.students}
        rows={students.slice(0, count)}
        keyOf={({ user }) => user.id}
        columns={[
          { title: t.student, cell: ({ user }) => personName(user) },
          { title: t.activeMistakes, cell: ({ active }) => <Wording text={namesOf(active).join(" · ")} /> },
          {
            title: t.solved,
            class: "figures",
            cell: ({ solved_tasks, total_tasks }) => `${solved_tasks} / ${total_tasks}`,
          },
          { title: t.submissions, class: "figures", cell: ({ total_runs }) => total_runs },
        ]}
      />
      {count < students.length && (
        <Button variant="quiet" onClick={() => setCount(count + STUDENTS_AT_ONCE)}>
          {t.showMore}
        </Button>
      )}
    </Section>
  );
}

function Missing() {
  const client = useClient();
  const queue = useResource("", () => client.get<MissingCards>("missing-cards"));
  return (
    <Section title={t.missing} hint={t.missingHint}>
      <Loaded resource={queue}>
        {({ missing }) =>
          missing.length === 0 ? (
            <p class="muted section-empty">{t.noneMissing}</p>
          ) : (
            <Table
              label={t.missing}
              rows={missing}
              keyOf={({ concept }) => concept}
              columns={[
                { title: t.error, cell: ({ concept }) => <code>{concept}</code> },
                { title: t.seen, class: "figures", cell: ({ count }) => count },
                { title: t.firstSeen, class: "figures muted", cell: ({ first_seen }) => first_seen },
              ]}
            />
          )
        }
      </Loaded>
    </Section>
  );
}
