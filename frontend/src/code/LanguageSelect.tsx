import type { Language } from "../api/types";
import { Notice } from "../ui/feedback";
import { Select } from "../ui/form";
import { t } from "./messages";
import { NoWorker } from "./NoWorker";

interface LanguageSelectProps {
  languages: readonly Language[];
  value: string;
  onChange(id: string): void;
}

/** An unavailable language can still be chosen, so that its page can say what is wrong. */
export function LanguageSelect({ languages, value, onChange }: LanguageSelectProps) {
  const options = languages.map(({ id, name, available }) => ({
    value: id,
    label: available ? name : t.unavailable(name),
  }));
  return <Select label={t.language} hideLabel options={options} value={value} onChange={onChange} />;
}

export function Unavailable({ language }: { language: Language }) {
  if (language.no_worker) return <NoWorker language={language} />;
  return language.available ? null : <Notice tone="warn">{language.reason ?? t.unavailable(language.name)}</Notice>;
}
