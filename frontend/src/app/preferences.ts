import { effect, signal } from "@preact/signals";
import { locale } from "../i18n/locale";
import { type Locale, matchLocale } from "../i18n/tags";
import { recall, remember } from "../lib/storage";

export type Theme = "auto" | "light" | "dark";

export const theme = signal(recall<Theme>("theme") ?? "auto");

export function chooseTheme(chosen: Theme): void {
  theme.value = chosen;
  remember("theme", chosen);
}

export function chooseLocale(chosen: Locale): void {
  locale.value = chosen;
  remember("locale", chosen);
}

/** Starts from the visitor's choices, else from their browser's, and keeps the document in step. */
export function applyPreferences(): void {
  locale.value = matchLocale([recall<Locale>("locale"), ...navigator.languages]);
  effect(() => {
    document.documentElement.lang = locale.value;
    document.documentElement.dataset.theme = theme.value;
  });
}
