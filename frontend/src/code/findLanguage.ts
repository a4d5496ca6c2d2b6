import type { Language } from "../api/types";

export function findLanguage<L extends Language>(languages: readonly L[], name: string | undefined): L | undefined {
  const wanted = name?.toLowerCase() ?? "";
  return languages.find(({ id, aliases }) => id === wanted || aliases.includes(wanted));
}
