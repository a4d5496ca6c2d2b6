import { ChartPie, EqualApproximately, GitFork, Shuffle } from "lucide-preact";
import { useState } from "preact/hooks";
import { NumberField } from "../../ui/controls";
import { Select } from "../../ui/form";
import { Tabs } from "../../ui/Tabs";
import type { Draft } from "../draft";
import type { Manifest } from "../manifest";
import { t } from "./messages";
import { CHECKER_FILES, type CheckerLanguage, TEMPLATES, templates } from "./templates";

const icons = { anyOrder: Shuffle, tolerance: EqualApproximately, anyValid: GitFork, partial: ChartPie };
const MODES = ["default", "text_strict", "text_relaxed", "real_number"] as const;

export function Gallery({ onChoose }: { onChoose(file: string, source: string): void }) {
  const [language, setLanguage] = useState<CheckerLanguage>("Python");
  const tabs = (Object.keys(CHECKER_FILES) as CheckerLanguage[]).map((id) => ({ id, label: id }));
  return (
    <div class="stack">
      <div class="row">
        <Tabs label={t.language} variant="pills" tabs={tabs} selected={language} onSelect={setLanguage} />
      </div>
      <div class="gallery">
        {TEMPLATES.map((id) => {
          const Icon = icons[id];
          return (
            <button key={id} type="button" onClick={() => onChoose(CHECKER_FILES[language], templates[id][language])}>
              <Icon />
              <strong>{t[id]}</strong>
              <span class="muted">{t[`${id}Hint`]}</span>
            </button>
          );
        })}
      </div>
    </div>
  );
}

/** Chooses among the built-in comparisons. */
export function Comparison({ draft }: { draft: Draft }) {
  const compare = draft.manifest.value?.compare;
  const mode = compare?.mode ?? "default";
  const set = (next: Manifest["compare"]) => draft.configure((manifest) => Object.assign(manifest, { compare: next }));
  const options = [...new Set([...MODES, mode])].map((value) => {
    const known = MODES.find((each) => each === value);
    return { value, label: known ? t[known] : value };
  });
  return (
    <>
      <Select
        label={t.comparison}
        hideLabel
        value={mode}
        options={options}
        onChange={(next) => set(next === "default" ? undefined : { mode: next })}
      />
      {mode === "real_number" && (
        <div class="fields">
          {(["absolute", "relative"] as const).map((key) => (
            <NumberField
              key={key}
              label={t[key]}
              placeholder={(compare?.absolute ?? compare?.relative) === undefined ? "0.001" : "0"}
              value={compare?.[key]}
              onChange={(value) => set({ ...compare, [key]: value })}
            />
          ))}
        </div>
      )}
    </>
  );
}
