import { SpellCheck2 } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { LintFinding } from "../api/types";
import type { Program } from "../code/program";
import type { Remark } from "../editor/Editor";
import { Wording } from "./Card";
import { t } from "./messages";
import "./findings.css";

/** The findings as the editor underlines them, by file. */
export function useRemarks(findings?: readonly LintFinding[]): Map<string, Remark[]> {
  return useMemo(() => {
    const remarks = new Map<string, Remark[]>();
    for (const { file, line, column, code, title, reason } of findings ?? []) {
      const message = `${title} (${code})\n${reason}`.replaceAll("`", "");
      remarks.set(file, [...(remarks.get(file) ?? []), { line, column, message }]);
    }
    return remarks;
  }, [findings]);
}

/** A folded list beneath the editor: each rule once, with its reason and its lines. */
export function Findings({ program, findings }: { program: Program; findings?: readonly LintFinding[] }) {
  if (!findings?.length) return null;
  const rules = findings.filter(({ code }, index) => findings.findIndex((each) => each.code === code) === index);
  const several = program.files.value.length > 1;
  const placesOf = (code: string) =>
    new Map(findings.filter((each) => each.code === code).map((each) => [`${each.file}:${each.line}`, each]));
  return (
    <details class="findings">
      <summary>
        <SpellCheck2 />
        {t.styleNotes(findings.length)}
        <span class="muted wide-only">{t.styleIsAdvice}</span>
      </summary>
      <ul>
        {rules.map(({ code, title, reason }) => (
          <li key={code}>
            <div class="row wrap">
              <strong>
                <Wording text={title} />
              </strong>
              <span class="muted">{code}</span>
              {[...placesOf(code)].map(([place, { file, line, column }]) => (
                <button key={place} type="button" onClick={() => program.reveal({ file, line, column })}>
                  {several ? place : t.line(line)}
                </button>
              ))}
            </div>
            <p class="muted">
              <Wording text={reason} />
            </p>
          </li>
        ))}
      </ul>
    </details>
  );
}
