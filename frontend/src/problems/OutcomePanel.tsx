import { FlaskConical, Keyboard, ListChecks, Play } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Console } from "../console/Console";
import { PreparedInput } from "../console/PreparedInput";
import { RunResults } from "../results/Results";
import { StepButton } from "../trace/StepButton";
import { Button } from "../ui/Button";
import { EmptyState } from "../ui/feedback";
import { Panel, PanelBody } from "../ui/layout";
import { type Tab, Tabs } from "../ui/Tabs";
import { t } from "./messages";
import type { Solving } from "./useSolving";

/** The latest run's results, and a place to try the program on input of one's own. */
export function OutcomePanel({ solving }: { solving: Solving }) {
  const { run, program, language, canTry } = solving;
  const [tab, setTab] = useState<"results" | "input">("results");
  useLayoutEffect(() => setTab("results"), [run]);

  const tabs: Tab<typeof tab>[] = [{ id: "results", label: t.results, icon: ListChecks }];
  if (language?.available) tabs.push({ id: "input", label: t.ownInput, icon: Keyboard });
  const head = (
    <>
      <Tabs label={t.results} tabs={tabs} selected={tab} onSelect={setTab} />
      <span class="spacer" />
      {(tab === "input" || (run && !run.judged)) && (
        <StepButton language={language?.id} request={() => program.freeRun()} last={run} />
      )}
      {tab === "input" && (
        <Button variant="quiet" icon={Play} collapses onClick={solving.tryOwnInput}>
          {t.runOnInput}
        </Button>
      )}
    </>
  );

  function content() {
    if (tab === "input") return <PreparedInput program={program} />;
    if (!run) {
      return (
        <EmptyState icon={FlaskConical} title={t.idleTitle}>
          {canTry ? t.idle : t.idleSubmit}
        </EmptyState>
      );
    }
    if (!run.judged) return <Console run={run} links={program.links()} />;
    return (
      <PanelBody>
        <RunResults run={run} links={program.links()} />
      </PanelBody>
    );
  }

  return (
    <Panel label={t.results} head={head}>
      {content()}
    </Panel>
  );
}
