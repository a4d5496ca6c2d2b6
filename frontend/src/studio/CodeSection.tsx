import { Code, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Status } from "../api/types";
import { useResource } from "../lib/hooks";
import { statusNames } from "../run/messages";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/FormDialog";
import { EmptyState } from "../ui/feedback";
import { Select } from "../ui/form";
import { ErrorNotice } from "../ui/Loaded";
import { Panel } from "../ui/layout";
import type { Draft } from "./draft";
import { Explorer } from "./Explorer";
import { FilePanel } from "./FilePanel";
import type { SectionProps } from "./hooks";
import { t } from "./messages";

const STARTERS = "starters";
const labels = new Map<string, Status>([
  ["accepted", "AC"],
  ["partial", "PARTIAL"],
  ["wrong_answer", "WA"],
  ["time_limit_exceeded", "TLE"],
  ["memory_limit_exceeded", "MLE"],
  ["runtime_error", "RE"],
]);

/** The verdict that a folder of solutions promises. */
export function labelName(label: string): string {
  const status = labels.get(label);
  return status ? statusNames[status] : label;
}

/** Solutions with their labels, and the code that students begin with. */
export function CodeSection({ draft }: SectionProps) {
  const [chosen, setChosen] = useState<string>();
  const [adding, setAdding] = useState(false);
  const entries = draft.names.value.flatMap((id) => {
    const [, label, file] = /^(?:starters|solutions\/([^/]+))\/(.+)/.exec(id) ?? [];
    if (!file) return [];
    const heading = label ? labelName(label) : t.starter;
    return { id, heading, label: <span class="spacer">{file}</span>, changed: draft.changes.value.has(id) };
  });
  const name = (entries.find(({ id }) => id === chosen) ?? entries[0])?.id;
  const add = (variant: "quiet" | "primary", text: string) =>
    !draft.readOnly && (
      <Button variant={variant} icon={Plus} onClick={() => setAdding(true)}>
        {text}
      </Button>
    );
  return (
    <>
      {name ? (
        <Explorer label={t.code} actions={add("quiet", t.add)} entries={entries} selected={name} onSelect={setChosen}>
          <FilePanel draft={draft} name={name} />
        </Explorer>
      ) : (
        <Panel label={t.code}>
          <EmptyState icon={Code} title={t.noSolutions} action={add("primary", t.addSolution)}>
            {t.noSolutionsHint}
          </EmptyState>
        </Panel>
      )}
      {adding && <AddDialog draft={draft} onAdd={setChosen} onClose={() => setAdding(false)} />}
    </>
  );
}

function AddDialog({ draft, onAdd, onClose }: { draft: Draft; onAdd(name: string): void; onClose(): void }) {
  const { data: languages = [], error } = useResource("languages", () => draft.client.languages());
  const [folder, setFolder] = useState("solutions/accepted");
  const [chosen, setChosen] = useState<string>();

  async function add() {
    // The form can be sent before the languages arrive.
    const file = chosen ?? (await draft.client.languages())[0]?.file ?? "main.txt";
    const names = draft.names.value;
    const extension = file.replace(/.*\./, ".");
    // A language has one starter, and any number of solutions.
    const starter = names.find((each) => each.startsWith(`${STARTERS}/`) && each.endsWith(extension));
    if (folder === STARTERS && starter) return onAdd(starter);
    let name = `${folder}/${file}`;
    for (let n = 2; names.includes(name); n++) name = `${folder}/${file.replace(".", `${n}.`)}`;
    draft.write([[name, ""]]);
    onAdd(name);
  }
  const kinds = [...labels.keys()].map((label) => ({
    value: `solutions/${label}`,
    label: t.solutionThatGets(labelName(label)),
  }));
  return (
    <FormDialog title={t.addCode} action={t.add} onSubmit={add} onClose={onClose}>
      <Select
        label={t.purpose}
        value={folder}
        options={[...kinds, { value: STARTERS, label: t.starter }]}
        onChange={setFolder}
      />
      <Select
        label={t.language}
        value={chosen ?? languages[0]?.file ?? ""}
        options={languages.map(({ file: value, name }) => ({ value, label: name }))}
        onChange={setChosen}
      />
      <ErrorNotice error={error} />
    </FormDialog>
  );
}
