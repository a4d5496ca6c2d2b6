import { Plus } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import type { Mark } from "../editor/Editor";
import { Button } from "../ui/Button";
import { Explorer, NameDialog } from "./Explorer";
import { FilePanel } from "./FilePanel";
import type { SectionProps } from "./hooks";
import { MANIFEST } from "./manifest";
import { t } from "./messages";

/** The problem's folder as it is, for all that the other tabs have no form for. */
export function FilesSection({ draft, outline }: SectionProps) {
  const [chosen, setChosen] = useState(MANIFEST);
  const [adding, setAdding] = useState(false);
  const names = draft.names.value;
  const name = names.includes(chosen) ? chosen : MANIFEST;
  const marks = useMemo((): Mark[] => {
    const [, line, message] = /problem\.toml:(\d+): (.*)/s.exec(outline.fault ?? "") ?? [];
    return message && name === MANIFEST ? [{ line: Number(line), severity: "error", message }] : [];
  }, [outline, name]);

  function add(file: string) {
    if (!names.includes(file)) draft.write([[file, ""]]);
    setChosen(file);
  }
  const entries = names
    .map((id) => ({
      id,
      heading: id.replace(/\/?[^/]*$/, ""),
      label: <span class="spacer">{id.replace(/.*\//, "")}</span>,
      changed: draft.changes.value.has(id),
    }))
    .sort((a, b) => a.heading.localeCompare(b.heading));
  const actions = !draft.readOnly && (
    <Button variant="quiet" icon={Plus} onClick={() => setAdding(true)}>
      {t.newFile}
    </Button>
  );
  return (
    <Explorer label={t.files} actions={actions} entries={entries} selected={name} onSelect={setChosen}>
      <FilePanel draft={draft} name={name} marks={marks} />
      {adding && <NameDialog title={t.newFile} hint={t.newFileHint} onName={add} onClose={() => setAdding(false)} />}
    </Explorer>
  );
}
