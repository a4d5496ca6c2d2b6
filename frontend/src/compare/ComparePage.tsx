import { CodeXml, Gauge, ListChecks } from "lucide-preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { useClient } from "../api/client";
import type { Language, Problem } from "../api/types";
import { findLanguage } from "../code/findLanguage";
import { useResource, useTitle } from "../lib/hooks";
import { useRunShortcuts } from "../lib/shortcut";
import { recall, remember } from "../lib/storage";
import { t as playground } from "../playground/messages";
import { useProblem } from "../problems/api";
import { RunButton } from "../run/RunButton";
import { useRun } from "../run/useRun";
import { EmptyState } from "../ui/feedback";
import { Select } from "../ui/form";
import { Loaded } from "../ui/Loaded";
import { Panel, PanelBody, Split, Workspace } from "../ui/layout";
import { Tabs } from "../ui/Tabs";
import { type Draft, draftKey, firstDraft, requestOf } from "./draft";
import { t } from "./messages";
import { BackToProblem, ProblemTests } from "./ProblemTests";
import { Ranking } from "./Ranking";
import { SolutionsPanel } from "./SolutionsPanel";
import { TestList } from "./TestList";
import "./compare.css";

export default function ComparePage() {
  const { problem } = useLocation().query;
  useTitle(t.title);
  return problem ? <OnProblem key={problem} id={problem} /> : <OnOwnTests />;
}

function OnOwnTests() {
  const client = useClient();
  const offered = useResource("languages", () => client.languages());
  return <Loaded resource={offered}>{(languages) => <InLanguages languages={languages} />}</Loaded>;
}

function OnProblem({ id }: { id: string }) {
  return <Loaded resource={useProblem(id)}>{(data) => <InLanguages {...data} />}</Loaded>;
}

interface CompareProps {
  languages: Language[];
  problem?: Problem;
}

function InLanguages(props: CompareProps) {
  const first = findLanguage(props.languages, "python") ?? props.languages[0];
  return first ? <Compare {...props} first={first} /> : <EmptyState icon={CodeXml} title={playground.noLanguages} />;
}

function Compare({ languages, problem, first }: CompareProps & { first: Language }) {
  const key = draftKey(problem?.id);
  const { run, start } = useRun();
  const [draft, setDraft] = useState(() => recall<Draft>(key) ?? firstDraft(first, problem));
  const [tab, setTab] = useState<"tests" | "ranking">("tests");

  function change(part: Partial<Draft>) {
    const next = { ...draft, ...part };
    setDraft(next);
    remember(key, next);
  }
  function compare() {
    setTab("ranking");
    start({ run: requestOf(draft, problem?.id) });
  }
  useRunShortcuts({ run: compare });

  const modes = (["bench", "microbench"] as const).map((value) => ({ value, label: t[value] }));
  const toolbar = (
    <>
      <h1 class="visually-hidden">{t.title}</h1>
      {problem && <BackToProblem problem={problem} />}
      <Select label={t.mode} hideLabel options={modes} value={draft.mode} onChange={(mode) => change({ mode })} />
      <span class="spacer" />
      <RunButton run={run} onRun={compare} />
    </>
  );
  const tabs = [
    { id: "tests", label: t.tests, icon: ListChecks },
    { id: "ranking", label: t.ranking, icon: Gauge },
  ] as const;

  return (
    <Workspace toolbar={toolbar}>
      <Split name="compare" initial={46}>
        <SolutionsPanel
          languages={languages}
          solutions={draft.solutions}
          first={problem ? draft.solutions.length - 1 : 0}
          onChange={(solutions) => change({ solutions })}
        />
        <Panel label={t[tab]} head={<Tabs label={t.title} tabs={tabs} selected={tab} onSelect={setTab} />}>
          {tab === "ranking" && !run ? (
            <EmptyState icon={Gauge} title={t.idleTitle}>
              {t.idle}
            </EmptyState>
          ) : (
            <PanelBody>
              {tab === "tests" && problem && <ProblemTests problem={problem} />}
              {tab === "tests" && !problem && <TestList tests={draft.tests} onChange={(tests) => change({ tests })} />}
              {tab === "ranking" && run && <Ranking run={run} />}
            </PanelBody>
          )}
        </Panel>
      </Split>
    </Workspace>
  );
}
