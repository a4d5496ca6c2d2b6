import { BookOpen, Keyboard, Share2, SquareTerminal } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Language } from "../api/types";
import { CodePanel } from "../code/CodePanel";
import { FileActions } from "../code/FileActions";
import { LanguageSelect, Unavailable } from "../code/LanguageSelect";
import { type Program, sameFiles } from "../code/program";
import { useReplace } from "../code/useReplace";
import { Console } from "../console/Console";
import { t as words } from "../console/messages";
import { PreparedInput } from "../console/PreparedInput";
import { modifierKey, useRunShortcuts } from "../lib/shortcut";
import { RunButton } from "../run/RunButton";
import { useFreeRun } from "../run/useFreeRun";
import { StepButton } from "../trace/StepButton";
import { Button } from "../ui/Button";
import { EmptyState } from "../ui/feedback";
import { Panel, Split, Workspace } from "../ui/layout";
import { Menu } from "../ui/Menu";
import { Tabs } from "../ui/Tabs";
import { examplesOf } from "./examples";
import { exampleNames, t } from "./messages";
import { ShareDialog } from "./ShareDialog";

interface PlaygroundProps {
  languages: Language[];
  language: Language;
  program: Program;
  onLanguage(id: string): void;
  /** Notices above the panels. */
  children: ComponentChildren;
}

export function Playground({ languages, language, program, onLanguage, children }: PlaygroundProps) {
  const { run, start, clear } = useFreeRun(program);
  const [tab, setTab] = useState<"console" | "input">("console");
  const [sharing, setSharing] = useState(false);
  const [confirmation, replace] = useReplace();
  useEffect(() => clear, [program]);

  function runProgram() {
    if (!language.available) return;
    setTab("console");
    start({ run: program.freeRun() });
  }
  useRunShortcuts({ run: runProgram });

  const examples = examplesOf(language);
  const exampleItems = examples.map((example) => ({
    label: exampleNames[example.name],
    onSelect() {
      const losesWork = !examples.some(({ files }) => sameFiles(files, program.files.value));
      replace(losesWork, () => {
        clear();
        program.replace(example);
      });
    },
  }));

  const toolbar = (
    <>
      <h1 class="visually-hidden">{t.title}</h1>
      <LanguageSelect languages={languages} value={language.id} onChange={onLanguage} />
      {examples.length > 0 && (
        <Menu label={t.examples} icon={BookOpen} items={exampleItems}>
          {t.examples}
        </Menu>
      )}
      <span class="spacer" />
      <Button variant="quiet" icon={Share2} collapses onClick={() => setSharing(true)}>
        {t.share}
      </Button>
      <StepButton language={language.id} request={() => program.freeRun()} last={run} />
      <RunButton run={run} disabled={!language.available} onRun={runProgram} />
    </>
  );
  const inputLabel = (
    <>
      {words.input}
      {program.stdin.value && <i class="dot" data-tone="accent" />}
    </>
  );
  const tabs = [
    { id: "console", label: words.console, icon: SquareTerminal },
    { id: "input", label: inputLabel, icon: Keyboard },
  ] as const;

  return (
    <Workspace toolbar={toolbar}>
      {children}
      <Unavailable language={language} />
      <Split name="playground" initial={56}>
        <CodePanel program={program} run={run}>
          <FileActions program={program} />
        </CodePanel>
        <Panel label={words.console} head={<Tabs label={words.console} tabs={tabs} selected={tab} onSelect={setTab} />}>
          {tab === "input" && <PreparedInput program={program} />}
          {tab === "console" && run && <Console run={run} links={program.links()} />}
          {tab === "console" && !run && (
            <EmptyState icon={SquareTerminal} title={words.idleTitle}>
              {words.idle(`${modifierKey}+Enter`)}
            </EmptyState>
          )}
        </Panel>
      </Split>
      {sharing && <ShareDialog snapshot={program.snapshot()} onClose={() => setSharing(false)} />}
      {confirmation}
    </Workspace>
  );
}
