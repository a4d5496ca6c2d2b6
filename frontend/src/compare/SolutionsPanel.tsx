import { Plus, Trash } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Language } from "../api/types";
import { LanguageSelect } from "../code/LanguageSelect";
import { t as code } from "../code/messages";
import { Editor } from "../editor/Editor";
import { IconButton } from "../ui/Button";
import { useConfirm } from "../ui/confirm";
import { Panel } from "../ui/layout";
import { Tabs } from "../ui/Tabs";
import { changed, type Draft, MAX_SOLUTIONS, nameAt, without } from "./draft";
import { t } from "./messages";
import "../code/code.css";

interface SolutionsPanelProps {
  languages: Language[];
  solutions: Draft["solutions"];
  /** The solution that is open to begin with. */
  first: number;
  onChange(solutions: Draft["solutions"]): void;
}

export function SolutionsPanel({ languages, solutions, first, onChange }: SolutionsPanelProps) {
  const [chosen, setChosen] = useState(first);
  // After a removal the names move up, and an undo history must not move with them.
  const [removals, setRemovals] = useState(0);
  const [confirmation, ask] = useConfirm();
  const index = Math.min(chosen, solutions.length - 1);
  const open = solutions[index];
  if (!open) return null;

  const add = () => {
    onChange([...solutions, open]);
    setChosen(solutions.length);
  };
  function remove() {
    onChange(without(solutions, index));
    setRemovals(removals + 1);
  }
  const removal = t.removeSolution(nameAt(index));
  const tabs = solutions.map((_, i) => ({ id: String(i), label: nameAt(i) }));
  const head = (
    <>
      <Tabs label={t.solutions} tabs={tabs} selected={String(index)} onSelect={(id) => setChosen(Number(id))} />
      <IconButton icon={Plus} label={t.addSolution} disabled={solutions.length >= MAX_SOLUTIONS} onClick={add} />
      <span class="spacer" />
      <LanguageSelect
        languages={languages}
        value={open.language}
        onChange={(language) => onChange(changed(solutions, index, { language }))}
      />
      <IconButton
        icon={Trash}
        label={removal}
        disabled={solutions.length === 1}
        onClick={() => ask({ title: removal, warning: code.deleteWarning, action: code.delete, onConfirm: remove })}
      />
    </>
  );
  return (
    <Panel label={t.solutions} head={head} class="code-panel">
      <Editor
        label={code.editor(nameAt(index))}
        documentId={`${removals}/${index}/${open.language}`}
        language={open.language}
        value={open.code}
        onChange={(text) => onChange(changed(solutions, index, { code: text }))}
      />
      {confirmation}
    </Panel>
  );
}
