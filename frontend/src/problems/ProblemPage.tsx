import { ChevronLeft, FileText, History } from "lucide-preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useRoute } from "preact-iso";
import { useClient } from "../api/client";
import type { Language, Problem } from "../api/types";
import { CodePanel } from "../code/CodePanel";
import { FileActions } from "../code/FileActions";
import { CompareLink } from "../compare/CompareLink";
import { useTitle } from "../lib/hooks";
import { useRunShortcuts } from "../lib/shortcut";
import { Loaded } from "../ui/Loaded";
import { Panel, PanelBody, Split, Workspace } from "../ui/layout";
import { Tabs } from "../ui/Tabs";
import { useProblem } from "./api";
import { ResetButton, SolvingButtons, SolvingLanguage, SolvingObstacle } from "./controls";
import { t } from "./messages";
import { OutcomePanel } from "./OutcomePanel";
import { Statement } from "./Statement";
import { SubmissionList } from "./SubmissionList";
import { useSolving } from "./useSolving";
import "./solving.css";

export default function ProblemPage() {
  const client = useClient();
  const resource = useProblem(useRoute().params.id ?? "");
  useTitle(resource.data?.problem.title);
  useEffect(() => client.connection.prepare(), []);
  return <Loaded resource={resource}>{(data) => <Desk {...data} onJudged={resource.reload} />}</Loaded>;
}

function Desk({ problem, languages, onJudged }: { problem: Problem; languages: Language[]; onJudged(): void }) {
  const solving = useSolving(problem, languages, { onVerdict: (_, submitted) => submitted && onJudged() });
  const { program, run } = solving;
  const [tab, setTab] = useState<"problem" | "submissions">("problem");
  // A phone has room for one side at a time.
  const [side, setSide] = useState<"problem" | "solution">("problem");
  useRunShortcuts({ run: solving.tryVisible, submit: solving.submit });
  useLayoutEffect(() => run && setSide("solution"), [run]);

  const sides = (["problem", "solution"] as const).map((id) => ({ id, label: t[id] }));
  const tabs = [
    { id: "problem", label: t.problem, icon: FileText },
    { id: "submissions", label: t.submissions, icon: History },
  ] as const;
  const toolbar = (
    <>
      <a class="button quiet wide-only back" href="/problems">
        <ChevronLeft />
        {t.allProblems}
      </a>
      <h1 class="visually-hidden">{problem.title}</h1>
      <div class="narrow-only">
        <Tabs label={problem.title} variant="pills" tabs={sides} selected={side} onSelect={setSide} />
      </div>
      <span class="spacer" />
      <CompareLink solving={solving} />
      <SolvingButtons solving={solving} />
    </>
  );

  return (
    <Workspace toolbar={toolbar}>
      <SolvingObstacle solving={solving} />
      <div class="desk" data-side={side}>
        <Split name="problem" initial={42}>
          <Panel label={t.problem} head={<Tabs label={t.problem} tabs={tabs} selected={tab} onSelect={setTab} />}>
            <PanelBody key={tab} flush={tab === "submissions"}>
              {tab === "problem" && <Statement problem={problem} />}
              {tab === "submissions" && <SubmissionList solving={solving} onRestore={() => setSide("solution")} />}
            </PanelBody>
          </Panel>
          <Split name="solution" direction="column" initial={48}>
            <CodePanel program={program} run={run}>
              <ResetButton program={program} />
              {solving.language && <FileActions program={program} />}
              <SolvingLanguage solving={solving} />
            </CodePanel>
            <OutcomePanel solving={solving} />
          </Split>
        </Split>
      </div>
    </Workspace>
  );
}
