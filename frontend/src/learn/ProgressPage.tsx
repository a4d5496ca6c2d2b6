import { Sprout } from "lucide-preact";
import { useClient } from "../api/client";
import type { Insights, Mistake, MistakeStatus } from "../api/types";
import { locale } from "../i18n/locale";
import { useResource } from "../lib/hooks";
import { problemPath } from "../problems/api";
import { LinkButton } from "../ui/Button";
import { Badge, EmptyState, type Tone } from "../ui/feedback";
import { Loaded } from "../ui/Loaded";
import { Page, Panel } from "../ui/layout";
import { Table } from "../ui/Table";
import { MistakeRow } from "./CardRow";
import { LearnTabs } from "./LearnTabs";
import { t } from "./pageMessages";
import { Counting, Exports, formatSpan, Section } from "./report";

/** In the order in which they are listed. */
const statusTones: Record<MistakeStatus, Tone> = { active: "bad", fading: "warn", watch: "neutral", archived: "good" };

export default function ProgressPage() {
  const client = useClient();
  const lang = locale.value;
  // A visitor who has never submitted has no identity, and so no history.
  const report = useResource(`${lang} ${client.account.user.value?.id}`, async () =>
    (await client.account.token()) ? client.get<Insights>("insights", { lang }) : null,
  );
  const own = report.data?.total_runs ? report.data : undefined;
  return (
    <Page
      title={t.progress}
      lead={own ? t.progressSummary(own.solved_tasks, own.total_tasks, own.total_runs) : t.progressLead}
      actions={own && <Exports name="progress" path="insights/export" />}
    >
      <LearnTabs />
      <Counting report={report} />
      <Loaded resource={report}>{() => (own ? <Report own={own} /> : <NothingYet />)}</Loaded>
    </Page>
  );
}

function NothingYet() {
  return (
    <Panel label={t.progress}>
      <EmptyState
        icon={Sprout}
        title={t.nothingYet}
        action={<LinkButton href="/problems">{t.chooseProblem}</LinkButton>}
      >
        {t.nothingYetHint}
      </EmptyState>
    </Panel>
  );
}

function Report({ own }: { own: Insights }) {
  const order = Object.keys(statusTones);
  const cards = own.cards.toSorted((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
  const current = cards.filter(({ status }) => status !== "archived");
  const failures = current.filter(({ category }) => category === "failure");
  return (
    <>
      <Section title={t.recentMistakes}>
        {failures.length > 0 ? <Mistakes cards={failures} /> : <p class="muted section-empty">{t.noMistakes}</p>}
      </Section>
      {[
        { title: t.styleTopic, cards: current.filter(({ category }) => category === "lint") },
        { title: t.overcome, cards: cards.filter(({ status }) => status === "archived") },
      ].map(
        (part) =>
          part.cards.length > 0 && (
            <Section key={part.title} title={part.title}>
              <Mistakes cards={part.cards} />
            </Section>
          ),
      )}
      <Section title={t.problems}>
        <Table
          label={t.problems}
          rows={own.tasks}
          keyOf={({ task_key }) => task_key}
          columns={[
            {
              title: t.problem,
              cell: ({ task_key, title }) => <a href={problemPath(task_key)}>{title || task_key}</a>,
            },
            {
              title: t.state,
              cell: ({ solved }) => <Badge tone={solved ? "good" : "warn"}>{solved ? t.solved : t.notYet}</Badge>,
            },
            { title: t.attempts, class: "figures", cell: ({ attempts }) => attempts },
            {
              title: t.timeToGreen,
              class: "figures",
              cell: ({ solved, attempts, seconds_to_first_ac }) =>
                !solved ? "—" : attempts === 1 ? t.firstTry : formatSpan(seconds_to_first_ac ?? 0),
            },
          ]}
        />
      </Section>
    </>
  );
}

function Mistakes({ cards }: { cards: Mistake[] }) {
  return (
    <>
      {cards.map((card) => (
        <MistakeRow key={card.key} mistake={card}>
          <span class="muted figures wide-only">{t.hits(card.hits, card.runs_considered)}</span>
          <Badge tone={statusTones[card.status]}>{t[card.status]}</Badge>
        </MistakeRow>
      ))}
    </>
  );
}
