import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Call } from "../api/http";
import { locale } from "../i18n/locale";
import type { Resource } from "../lib/hooks";
import { DownloadButton } from "../ui/Download";
import { Notice } from "../ui/feedback";
import { Panel } from "../ui/layout";
import { t } from "./pageMessages";

const AGAIN_MS = 500;

export function Section({ title, hint, children }: { title: string; hint?: string; children: ComponentChildren }) {
  const head = (
    <>
      <h2 class="panel-title">{title}</h2>
      {hint && <span class="muted wide-only section-hint">{hint}</span>}
    </>
  );
  return (
    <Panel label={title} head={head}>
      {children}
    </Panel>
  );
}

export function Exports({ name, path, query }: { name: string } & Pick<Call, "path" | "query">) {
  return (
    <>
      {Object.entries({ md: "Markdown", html: "HTML" }).map(([format, label]) => (
        <DownloadButton
          key={format}
          name={`${name}.${format}`}
          path={path}
          query={{ ...query, format, lang: locale.value }}
        >
          {label}
        </DownloadButton>
      ))}
    </>
  );
}

/** Asks again for as long as the server has submissions left to count. */
export function Counting({ report }: { report: Resource<{ pending?: number } | null> }) {
  const pending = report.data?.pending;
  useEffect(() => {
    if (!pending) return;
    const timer = setTimeout(report.reload, AGAIN_MS);
    return () => clearTimeout(timer);
  }, [report.data]);
  return pending ? <Notice>{t.counting(pending)}</Notice> : null;
}

/** A length of time in the largest unit that it fills. */
export function formatSpan(seconds: number): string {
  const [unit, size] = Object.entries({ day: 86_400, hour: 3600, minute: 60 }).find(([, each]) => seconds >= each) ?? [
    "second",
    1,
  ];
  return (seconds / size).toLocaleString(locale.value, {
    style: "unit",
    unit,
    maximumFractionDigits: size > 60 ? 1 : 0,
  });
}
