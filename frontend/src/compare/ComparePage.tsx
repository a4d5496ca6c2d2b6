import { CodeXml, Gauge, ListChecks } from "lucide-preact";
import { useState } from "preact/hooks";
import { useClient } from "../api/client";
import type { Language } from "../api/types";
import { findLanguage } from "../code/program";
import { useResource, useTitle } from "../lib/hooks";
import { useRunShortcuts } from "../lib/shortcut";
import { recall, remember } from "../lib/storage";
import { t as playground } from "../playground/messages";
import { RunButton } from "../run/RunButton";
import { useRun } from "../run/useRun";
import { EmptyState } from "../ui/feedback";
import { Select } from "../ui/form";
import { Loaded } from "../ui/Loaded";
import { Panel, PanelBody, Split, Workspace } from "../ui/layout";
import { Tabs } from "../ui/Tabs";
import { type Draft, firstDraft, requestOf } from "./draft";
import { t } from "./messages";
import { Ranking } from "./Ranking";
import { SolutionsPanel } from "./SolutionsPanel";
import { TestList } from "./TestList";
import "./compare.css";

const DRAFT_KEY = "draft:compare";

export default function ComparePage() {
  const client = useClient();
  const offered = useResource("languages", () => client.languages());
  useTitle(t.title);
  return (
    <Loaded resource={offered}>
      {(languages) => {
        const first = findLanguage(languages, "python") ?? languages[0];
        if (!first) return <EmptyState icon={CodeXml} title={playground.noLanguages} />;
        return <Compare languages={languages} first={first} />;
      }}
    </Loaded>
  );
}

function Compare({ languages, first }: { languages: Language[]; first: Language }) {
  const { run, start } = useRun();
  const [draft, setDraft] = useState(() => recall<Draft>(DRAFT_KEY) ?? firstDraft(first));
  const [tab, setTab] = useState<"tests" | "ranking">("tests");

  function change(part: Partial<Draft>) {
    const next = { ...draft, ...part };
    setDraft(next);
    remember(DRAFT_KEY, next);
  }
  function compare() {
    setTab("ranking");
    start({ run: requestOf(draft) });
  }
  useRunShortcuts({ run: compare });

  const modes = (["bench", "microbench"] as const).map((value) => ({ value, label: t[value] }));
  const toolbar = (
    <>
      <h1 class="visually-hidden">{t.title}</h1>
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
          onChange={(solutions) => change({ solutions })}
        />
        <Panel label={t[tab]} head={<Tabs label={t.title} tabs={tabs} selected={tab} onSelect={setTab} />}>
          {tab === "ranking" && !run ? (
            <EmptyState icon={Gauge} title={t.idleTitle}>
              {t.idle}
            </EmptyState>
          ) : (
            <PanelBody>
              {tab === "tests" && <TestList tests={draft.tests} onChange={(tests) => change({ tests })} />}
              {tab === "ranking" && run && <Ranking run={run} />}
            </PanelBody>
          )}
        </Panel>
      </Split>
    </Workspace>
  );
}
