import { useMemo, useState } from "preact/hooks";
import { Editor, type Mark } from "../../editor/Editor";
import { Checkbox, Choices, NumberField, Topic } from "../../ui/controls";
import { Notice } from "../../ui/feedback";
import { Select } from "../../ui/form";
import { Panel, PanelBody } from "../../ui/layout";
import { Table } from "../../ui/Table";
import type { SectionProps } from "../hooks";
import { type Group, groupSettings } from "../manifest";
import { t as studio } from "../messages";
import { t } from "./messages";

const AGGREGATES = ["sum", "all", "min_score", "min", "max", "avg"] as const;
const LIMITS = ["time_ms", "memory_mb", "output_mb"] as const;

export function GradingSection({ draft, outline }: SectionProps) {
  const manifest = draft.manifest.value ?? {};
  const [chosen, setChosen] = useState("");
  const scripted = outline.groups.includes(chosen) ? chosen : "";
  const marks = useMemo(
    () =>
      outline.script_faults
        .filter(({ group }) => group === scripted)
        .map(
          (fault): Mark => ({
            ...fault,
            severity: "error",
            message: t.scriptFault(fault.line, fault.column, fault.message),
          }),
        ),
    [outline, scripted],
  );

  // The empty name stands for the whole problem.
  const scoringOf = (name: string): Partial<Group> =>
    (name ? manifest.group?.find((group) => group.name === name) : manifest.scoring) ?? {};
  const set = (name: string, change: Partial<Group>) =>
    draft.configure((m) => {
      if (name) Object.assign(groupSettings(m, outline, name), change);
      else m.scoring = { ...m.scoring, ...change };
    });
  const aggregate = (name: string, label: string) => {
    const value = scoringOf(name).aggregate ?? "sum";
    const options = [...new Set([...AGGREGATES, value])].map((each) => {
      const known = AGGREGATES.find((mode) => mode === each);
      return { value: each, label: known ? t[`by_${known}`] : each };
    });
    const onChange = (next: string) => set(name, { aggregate: next === "sum" ? undefined : next });
    return <Select label={label} hideLabel={!!name} value={value} options={options} onChange={onChange} />;
  };
  const points = (name: string, label: string) => (
    <NumberField
      label={label}
      hideLabel={!!name}
      placeholder={t.automatic}
      value={scoringOf(name).points}
      onChange={(value) => set(name, { points: value })}
    />
  );
  const groupOptions = outline.groups.map((value) => ({ value, label: value }));
  const needs = (name: string) => (
    <Choices
      label={`${t.needs}: ${name}`}
      hideLabel
      options={groupOptions.filter(({ value }) => value !== name)}
      chosen={scoringOf(name).needs ?? []}
      onChange={(chosen) => set(name, { needs: chosen.length > 0 ? chosen : undefined })}
    />
  );

  return (
    <Panel label={studio.grading}>
      <PanelBody>
        <fieldset class="stack" disabled={draft.readOnly || !draft.manifest.value}>
          <Topic title={t.limits} hint={t.limitsHint}>
            <div class="fields">
              {LIMITS.map((key) => (
                <NumberField
                  key={key}
                  label={t[key]}
                  placeholder={t.serverDefault}
                  whole
                  value={manifest.limits?.[key]}
                  onChange={(value) =>
                    draft.configure((m) => Object.assign(m, { limits: { ...m.limits, [key]: value } }))
                  }
                />
              ))}
            </div>
          </Topic>
          <Topic title={t.score} hint={t.scoreHint}>
            <div class="fields">
              {points("", t.totalPoints)}
              {aggregate("", t.aggregate)}
            </div>
            <Checkbox
              checked={!!scoringOf("").stop_on_failure}
              onChange={(on) => set("", { stop_on_failure: on || undefined })}
            >
              {t.stopOnFailure}
            </Checkbox>
          </Topic>
          <Topic title={t.groups} hint={t.groupsHint}>
            {outline.groups.length === 0 ? (
              <Notice>{t.noGroups}</Notice>
            ) : (
              <Panel label={t.groups} class="groups-table">
                <Table
                  label={t.groups}
                  rows={outline.groups}
                  keyOf={(name) => name}
                  columns={[
                    { title: studio.group, cell: (name) => name },
                    { title: studio.points, cell: (name) => points(name, `${studio.points}: ${name}`) },
                    { title: t.aggregate, cell: (name) => aggregate(name, `${t.aggregate}: ${name}`) },
                    { title: t.needs, cell: needs },
                  ]}
                />
              </Panel>
            )}
          </Topic>
          <Topic title={t.script} hint={t.scriptHint}>
            {outline.groups.length > 0 && (
              <div class="row">
                <Select
                  label={t.scriptOf}
                  hideLabel
                  value={scripted}
                  options={[{ value: "", label: t.wholeProblem }, ...groupOptions]}
                  onChange={setChosen}
                />
              </div>
            )}
            <Panel label={t.script} class="script-editor">
              <Editor
                label={t.script}
                documentId={scripted}
                language="text"
                value={String(scoringOf(scripted).script ?? "")}
                marks={marks}
                readOnly={draft.readOnly || !draft.manifest.value}
                onChange={(script) => set(scripted, { script: script || undefined })}
              />
            </Panel>
            <p class="muted script-example">
              {t.example} <code>if @status1 == AC; then @total_score = 100; @final_status = AC; fi</code>
            </p>
          </Topic>
        </fieldset>
      </PanelBody>
    </Panel>
  );
}
