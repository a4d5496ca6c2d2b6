import { defineMessages, locale } from "./locale";

const units = defineMessages({
  en: { ms: "ms", s: "s", kb: "KB", mb: "MB" },
  ru: { ms: "мс", s: "с", kb: "КБ", mb: "МБ" },
  zh: { ms: "ms", s: "s", kb: "KB", mb: "MB" },
});

export function formatNumber(value: number, maximumFractionDigits = 2): string {
  return value.toLocaleString(locale.value, { maximumFractionDigits });
}

export function formatDuration(ms: number): string {
  if (ms >= 1000) return `${formatNumber(ms / 1000)}\u00a0${units.s}`;
  return `${formatNumber(ms, ms < 10 ? 1 : 0)}\u00a0${units.ms}`;
}

export function formatMemory(kb: number): string {
  return kb < 1024 ? `${formatNumber(kb, 0)}\u00a0${units.kb}` : `${formatNumber(kb / 1024, 1)}\u00a0${units.mb}`;
}

export function formatScore(score: number, max: number): string {
  return `${formatNumber(score)}\u00a0/\u00a0${formatNumber(max)}`;
}

export function formatDate(timestamp: string): string {
  // The order of day and month, and the clock, differ between the countries of one language.
  const regional = navigator.languages.find((tag) => tag.split("-")[0] === locale.value);
  return new Date(timestamp).toLocaleString(regional ?? locale.value, { dateStyle: "medium", timeStyle: "short" });
}
