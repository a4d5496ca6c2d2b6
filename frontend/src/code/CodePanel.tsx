import type { ComponentChildren } from "preact";
import { Editor } from "../editor/Editor";
import { Findings, useRemarks } from "../learn/Findings";
import { useFindings } from "../learn/useFindings";
import type { Run } from "../run/run";
import { Notice } from "../ui/feedback";
import { Panel } from "../ui/layout";
import { Tabs } from "../ui/Tabs";
import { t } from "./messages";
import type { Program } from "./program";
import "./code.css";

interface CodePanelProps {
  program: Program;
  /** The run whose errors are marked. */
  run?: Run;
  readOnly?: boolean;
  fitContent?: boolean;
  loadOnUse?: boolean;
  /** Controls at the end of the row of files. */
  children?: ComponentChildren;
}

/** A program's files as tabs above the editor. */
export function CodePanel({ program, run, children, ...options }: CodePanelProps) {
  const file = program.openFile.value;
  const marks = run?.marks.value;
  const findings = useFindings(program, run);
  const remarks = useRemarks(findings);
  const tabs = program.files.value.map(({ name }) => ({
    id: name,
    label: (
      <>
        {name}
        {marks?.get(name)?.some(({ severity }) => severity === "error") && <i class="dot" data-tone="bad" />}
      </>
    ),
  }));
  const head = (
    <>
      <Tabs label={t.files} tabs={tabs} selected={file.name} onSelect={(name) => program.open(name)} />
      <span class="spacer" />
      {children}
    </>
  );
  return (
    <Panel label={t.code} head={head} class="code-panel">
      <Editor
        {...options}
        label={t.editor(file.name)}
        documentId={`${program.language}/${file.name}`}
        language={/\.(txt|csv|json|md|in)$/i.test(file.name) ? "text" : program.language}
        value={file.content}
        marks={marks?.get(file.name)}
        remarks={remarks.get(file.name)}
        cursor={program.cursor.value}
        onChange={(content) => program.edit(file.name, { content })}
      />
      <Findings program={program} findings={findings} />
      {program.unsaved.value && <Notice tone="warn">{t.unsaved}</Notice>}
    </Panel>
  );
}
