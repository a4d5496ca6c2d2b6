export const localeNames = { en: "English", ru: "Русский", zh: "中文" };

export type Locale = keyof typeof localeNames;

/** The first of some language tags that has a translation. */
export function matchLocale(tags: readonly (string | null | undefined)[]): Locale {
  const primaries = tags.map((tag) => tag?.toLowerCase().split(/[-_]/)[0] ?? "");
  return primaries.find((primary): primary is Locale => Object.hasOwn(localeNames, primary)) ?? "en";
}
