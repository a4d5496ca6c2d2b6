import { Eye, EyeOff, FileCode, Plus, Trash2, Upload as UploadIcon, WandSparkles } from "lucide-preact";
import { useState } from "preact/hooks";
import type { OutlinedTest } from "../../api/types";
import { Button, IconButton, LinkButton } from "../../ui/Button";
import { useConfirm } from "../../ui/confirm";
import { Checkbox, NumberField } from "../../ui/controls";
import { EmptyState, Skeleton } from "../../ui/feedback";
import { Select } from "../../ui/form";
import { Panel } from "../../ui/layout";
import { studioPath } from "../api";
import { Explorer, NameDialog } from "../Explorer";
import { FileEditor } from "../FileEditor";
import type { SectionProps } from "../hooks";
import { forgetTest, regroup, testSettings } from "../manifest";
import { t as studio } from "../messages";
import { t } from "./messages";
import { FillDialog, UploadTestsDialog } from "./testDialogs";

const NEW_GROUP = "/new";

export function TestsSection({ draft, outline }: SectionProps) {
  const [chosen, setChosen] = useState<string>();
  const [dialog, setDialog] = useState<"fill" | "upload">();
  const files = new Set(draft.names.value);
  const tests = outline.tests.filter(({ input_file }) => !input_file || files.has(input_file));
  const arriving = !outline.fault && files.has(`tests/${chosen}.in`);
  const test = tests.find(({ name }) => name === chosen) ?? (arriving ? undefined : tests[0]);

  function add() {
    const taken = new Set(outline.tests.map(({ name }) => name));
    let number = 1;
    while (taken.has(`${number}`) || files.has(`tests/${number}.in`)) number++;
    draft.write([".in", ".out"].map((extension) => [`tests/${number}${extension}`, ""]));
    setChosen(`${number}`);
  }

  const entries = tests.map(({ name, group, visible, input, input_file = "", output_file = "" }) => ({
    id: name,
    heading: group || (outline.groups.length > 0 ? t.noGroup : ""),
    changed: draft.changes.value.has(input_file) || draft.changes.value.has(output_file),
    label: (
      <>
        {visible ? <Eye role="img" aria-label={t.visible} /> : <EyeOff role="img" aria-label={t.hidden} />}
        <span>{name}</span>
        <code class="spacer muted">{input}</code>
      </>
    ),
  }));
  const order = ["", t.noGroup, ...outline.groups];
  entries.sort((a, b) => order.indexOf(a.heading) - order.indexOf(b.heading));
  const actions = !draft.readOnly && (
    <>
      <IconButton icon={UploadIcon} label={t.uploadTests} onClick={() => setDialog("upload")} />
      <Button variant="quiet" icon={Plus} onClick={add}>
        {t.addTest}
      </Button>
    </>
  );
  const close = () => setDialog(undefined);
  return (
    <Explorer label={studio.tests} actions={actions} entries={entries} selected={test?.name} onSelect={setChosen}>
      {test ? (
        <TestEditor key={test.name} draft={draft} outline={outline} test={test} onFill={() => setDialog("fill")} />
      ) : (
        <Panel label={t.test(chosen ?? "")}>{arriving && <Skeleton />}</Panel>
      )}
      {dialog === "fill" && <FillDialog draft={draft} outline={outline} onClose={close} />}
      {dialog === "upload" && <UploadTestsDialog draft={draft} onClose={close} />}
    </Explorer>
  );
}

function TestEditor({ draft, outline, test, onFill }: SectionProps & { test: OutlinedTest; onFill(): void }) {
  const { name, input_file, output_file } = test;
  const [naming, setNaming] = useState(false);
  const [confirmation, confirm] = useConfirm();
  const manifest = draft.manifest.value;
  const settings = manifest?.test?.findLast((entry) => entry.name === name);
  const group = manifest?.group?.find(({ tests }) => tests?.includes(name))?.name ?? test.group;

  const set = (change: typeof settings) => draft.configure((m) => Object.assign(testSettings(m, name), change));
  const move = (destination: string) => draft.configure((m) => regroup(m, outline, name, destination));
  function remove() {
    const answered = (file: string) => /^checker-examples\/[^/]+\/(.+?)(\.[^./]+)?\.\w+$/.exec(file)?.[1];
    const own = draft.names.value.filter((file) => [input_file, output_file].includes(file) || answered(file) === name);
    draft.write(own.map((file) => [file, null]));
    draft.configure((m) => forgetTest(m, outline, name));
  }

  // A test in a folder is in that folder's group unless another lists it.
  const inFolder = name.replace(/^sample\//, "").includes("/");
  const options = [
    { value: "", label: t.noGroup, disabled: inFolder },
    ...[...new Set([...outline.groups, group])].filter(Boolean).map((value) => ({ value, label: value })),
    { value: NEW_GROUP, label: `${t.newGroup}…` },
  ];
  const head = (
    <fieldset class="row wrap spacer test-head" disabled={draft.readOnly}>
      <h2 class="panel-title spacer">{t.test(name)}</h2>
      <Checkbox checked={settings?.visible ?? test.visible} onChange={(visible) => set({ visible })}>
        {t.visible}
      </Checkbox>
      <Select
        label={studio.group}
        hideLabel
        value={naming ? NEW_GROUP : group}
        options={options}
        onChange={(value) => (value === NEW_GROUP ? setNaming(true) : move(value))}
      />
      <NumberField
        label={studio.points}
        hideLabel
        placeholder={test.points === undefined ? studio.points : `${test.points}`}
        value={settings?.points}
        onChange={(points) => set({ points })}
      />
      <IconButton
        icon={Trash2}
        label={t.deleteTest}
        disabled={outline.tests.length === 1 || !(input_file || output_file)}
        onClick={() =>
          confirm({
            title: t.deleteTest,
            warning: studio.deleteWarning(name),
            action: studio.delete,
            onConfirm: remove,
          })
        }
      />
    </fieldset>
  );
  return (
    <Panel label={t.test(name)} head={head}>
      <div class="test-halves">
        {input_file && (
          <div>
            <h3 class="row">{t.input}</h3>
            <FileEditor draft={draft} name={input_file} label={t.input} />
          </div>
        )}
        {output_file && (
          <div>
            <div class="row">
              <h3 class="spacer">{t.expected}</h3>
              {!draft.readOnly && (
                <Button variant="quiet" icon={WandSparkles} onClick={onFill}>
                  {t.fill}
                </Button>
              )}
            </div>
            <FileEditor draft={draft} name={output_file} label={t.expected} />
          </div>
        )}
        {!input_file && !output_file && (
          <EmptyState
            icon={FileCode}
            title={t.testElsewhere}
            action={<LinkButton href={studioPath(draft.id, "files")}>{studio.files}</LinkButton>}
          />
        )}
      </div>
      {naming && <NameDialog title={t.newGroup} onName={move} onClose={() => setNaming(false)} />}
      {confirmation}
    </Panel>
  );
}
