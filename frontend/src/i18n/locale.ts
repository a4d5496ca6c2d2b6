import { signal } from "@preact/signals";
import type { Locale } from "./tags";

/** The language of the interface. Components that read a message are redrawn when it changes. */
export const locale = signal<Locale>("en");

type Message = string | ((...args: never[]) => string);

/**
 * Declares one feature's messages. English gives the shape, and a missing translation is a type error.
 * A message with parameters is a function. Read messages while rendering, never at import time.
 */
export function defineMessages<M extends Record<string, Message>>(
  catalogs: { en: M } & Record<Exclude<Locale, "en">, NoInfer<M>>,
): Readonly<M> {
  return new Proxy(catalogs.en, { get: (_, key) => catalogs[locale.value][key as keyof M] });
}

/** A count with the form of its noun that the current language wants. */
export function plural(count: number, forms: Partial<Record<Intl.LDMLPluralRule, string>> & { other: string }): string {
  const form = forms[new Intl.PluralRules(locale.value).select(count)] ?? forms.other;
  return `${count.toLocaleString(locale.value)} ${form}`;
}
