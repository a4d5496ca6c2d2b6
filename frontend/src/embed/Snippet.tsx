import { useEffect, useRef } from "preact/hooks";
import { CodePanel } from "../code/CodePanel";
import { Console } from "../console/Console";
import { t as words } from "../console/messages";
import { handleRunShortcuts } from "../lib/shortcut";
import { ResetButton } from "../problems/controls";
import { RunResults } from "../results/Results";
import { RunButton } from "../run/RunButton";
import { useFreeRun } from "../run/useFreeRun";
import { StepButton } from "../trace/StepButton";
import { TextArea } from "../ui/form";
import { PanelBody } from "../ui/layout";
import type { Intent } from "./contract";
import { announce } from "./events";
import type { SnippetSource } from "./source";

/** A code block come alive: an editor, and beneath it a console or its tests' results. */
export function Snippet({ host, source, intent }: { host: HTMLElement; source: SnippetSource; intent: Intent }) {
  const { program, readOnly } = source;
  const { run, start } = useFreeRun(program);
  const card = useRef<HTMLDivElement>(null);
  // The editor would compete for the processor with the run that the reader is waiting for.
  const answered = useRef(intent !== "run");
  answered.current ||= !!run && (!run.active.value || run.output.value.length > 0);

  function runSnippet() {
    start({ run: source.request() }, { rewrite: source.rewrite, onVerdict: (verdict) => announce(host, verdict) });
  }
  // The button that was pressed has gone, so the focus moves to its successor.
  useEffect(() => {
    if (intent === "edit") program.reveal({ file: program.openFile.value.name, line: 1 });
    if (intent !== "run") return;
    card.current?.querySelector<HTMLElement>(".run-button")?.focus({ preventScroll: true });
    runSnippet();
  }, []);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: catches a shortcut from the controls inside
    <div ref={card} class="widget snippet" onKeyDown={(event) => handleRunShortcuts(event, { run: runSnippet })}>
      <CodePanel program={program} run={run} readOnly={readOnly} loadOnUse={!answered.current} fitContent>
        {!readOnly && <ResetButton program={program} />}
        {!source.tested && <StepButton language={program.language} request={source.request} last={run} />}
        <RunButton run={run} onRun={runSnippet} />
      </CodePanel>
      {program.original.stdin && (
        <div class="snippet-input">
          <TextArea
            label={words.input}
            rows={Math.min(program.stdin.value.split("\n").length, 6)}
            value={program.stdin.value}
            onChange={(stdin) => program.setStdin(stdin)}
            readOnly={readOnly}
            mono
          />
        </div>
      )}
      {run && !run.judged && <Console run={run} links={program.links()} />}
      {run?.judged && (
        <PanelBody>
          <RunResults run={run} links={program.links()} />
        </PanelBody>
      )}
    </div>
  );
}
