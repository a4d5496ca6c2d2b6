import { LayoutTemplate } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import type { Check, PastedOutput } from "../../api/types";
import type { Mark } from "../../editor/Editor";
import { Button } from "../../ui/Button";
import { Checkbox } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Notice } from "../../ui/feedback";
import { Panel, PanelBody, Split } from "../../ui/layout";
import { FilePanel } from "../FilePanel";
import { type SectionProps, useKept, useLive } from "../hooks";
import { glimpse } from "./CheckRow";
import { Comparison, Gallery } from "./Gallery";
import { allChecks, Judgements } from "./Judgements";
import { t } from "./messages";
import "./checker.css";

const CHECKER = /^checker(\.(py|js|cpp|cc|c|java)$|\/)/i;

/** The workbench: the checker on one side, and what it makes of outputs on the other. */
export function CheckerSection({ draft, outline }: SectionProps) {
  const [choosing, setChoosing] = useState(false);
  const files = draft.names.value.filter((name) => CHECKER.test(name));
  const file = files.find((name) => !name.endsWith(".h"));

  const [kept, setPasted] = useKept<PastedOutput[]>(draft, "pasted", [{ test: "", output: "" }]);
  const pasted = kept.map(({ test, output }) => ({
    test: (outline.tests.find(({ name }) => name === test) ?? outline.tests[0])?.name ?? "",
    output,
  }));
  const checks = useLive([draft.edit.value, JSON.stringify(pasted)], (abort) => draft.ask("checks", { pasted }, abort));
  const marks = useMemo(() => marksOf(checks.data ? allChecks(checks.data) : []), [checks.data]);

  /** A comparison would win over the checker, and the old checker's settings would not fit the new one. */
  function replace(...written: [string, string][]) {
    draft.write([...files.map((name) => [name, null] as const), ...written]);
    draft.configure((manifest) => Object.assign(manifest, { compare: undefined, checker: undefined }));
    setChoosing(false);
  }
  const gallery = <Gallery onChoose={(name, source) => replace([name, source])} />;
  const templatesButton = (
    <Button variant="quiet" icon={LayoutTemplate} onClick={() => setChoosing(true)}>
      {t.templates}
    </Button>
  );
  const manifest = draft.manifest.value;
  const mode = manifest?.compare?.mode ?? "spj";
  return (
    <>
      <Split name="checker" initial={52}>
        {file ? (
          <FilePanel draft={draft} name={file} marks={marks} actions={templatesButton} onDelete={() => replace()}>
            <fieldset class="checker-foot" disabled={draft.readOnly}>
              {mode !== "spj" && <Notice tone="warn">{t.overridden(mode)}</Notice>}
              <p class="muted wide-only">{t.contract}</p>
              <Checkbox
                checked={!!manifest?.show_feedback}
                onChange={(on) => draft.configure((m) => Object.assign(m, { show_feedback: on || undefined }))}
              >
                {t.showFeedback}
              </Checkbox>
            </fieldset>
          </FilePanel>
        ) : (
          <Panel label={t.howJudged} head={<h2 class="panel-title">{t.howJudged}</h2>}>
            <PanelBody>
              <fieldset class="stack checker-start" disabled={draft.readOnly}>
                <div>
                  <h3>{t.comparison}</h3>
                  <p class="muted">{t.comparisonHint}</p>
                </div>
                <Comparison draft={draft} />
                <div>
                  <h3>{t.writeChecker}</h3>
                  <p class="muted">{t.writeCheckerHint}</p>
                </div>
                {gallery}
              </fieldset>
            </PanelBody>
          </Panel>
        )}
        <Judgements draft={draft} outline={outline} checks={checks} pasted={pasted} onPaste={setPasted} />
      </Split>
      {choosing && (
        <Dialog title={t.templates} wide onClose={() => setChoosing(false)}>
          <Notice tone="warn">{t.replaces}</Notice>
          {gallery}
        </Dialog>
      )}
    </>
  );
}

/** The first failure on each line, with the output that led to it unless all do. */
function marksOf(checks: readonly Check[]): Mark[] {
  const marks = new Map<number, Mark>();
  for (const { line, message, test, output } of checks) {
    if (!line || marks.has(line)) continue;
    const always = checks.every((other) => other.message === message);
    marks.set(line, { line, severity: "error", message: always ? message : t.metOn(message, test, glimpse(output)) });
  }
  return [...marks.values()];
}
