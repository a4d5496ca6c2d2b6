import type { Language } from "../../api/types";
import type { Snapshot } from "../../code/program";
import type { exampleNames } from "../messages";
import { c } from "./c";
import { cpp } from "./cpp";
import { java } from "./java";
import { javascript } from "./javascript";
import { python } from "./python";

export interface Example {
  name: keyof typeof exampleNames;
  /** Contents by file name. */
  files: Record<string, string>;
  stdin?: string;
}

const byLanguage: Record<string, Example[]> = { python, javascript, c, cpp, java };

/** A language's examples. The playground opens on the first. */
export function examplesOf(language: Pick<Language, "id">): (Snapshot & Pick<Example, "name">)[] {
  return (byLanguage[language.id] ?? []).map((example) => ({
    ...example,
    language: language.id,
    files: Object.entries(example.files).map(([name, content]) => ({ name, content })),
  }));
}
