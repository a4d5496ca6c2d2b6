import { useEffect, useState } from "preact/hooks";
import { type Client, useClient } from "../api/client";
import type { File, LintFinding, LintFindings } from "../api/types";
import { type Program, sameFiles } from "../code/program";
import { locale } from "../i18n/locale";
import type { Run } from "../run/run";

interface Checked {
  files: readonly File[];
  lang: string;
  findings: LintFinding[];
}

const withoutRuff = new WeakSet<Client>();

/** ruff's findings on a Python program. They are asked for once a run has its verdict, and so never delay one. */
export function useFindings(program: Program, run?: Run): readonly LintFinding[] | undefined {
  const client = useClient();
  const [checked, setChecked] = useState<Checked>();
  const verdict = run?.verdict.value;
  const lang = locale.value;

  useEffect(() => {
    const files = program.files.peek();
    // An embed's set-up code is not in the editor, and the names that it defines would seem unknown.
    const shown = !!run && sameFiles(run.files, files);
    if (!run || (verdict && !shown) || verdict?.status === "CE") return setChecked(undefined);
    if (!verdict || program.language !== "python" || withoutRuff.has(client)) return;
    if (checked?.lang === lang && sameFiles(checked.files, files)) return;

    let wanted = true;
    const body = { language: program.language, files };
    client.json<LintFindings>({ method: "POST", path: "lint", query: { lang }, body }).then(
      ({ available, findings }) => {
        if (!available) withoutRuff.add(client);
        if (wanted) setChecked(sameFiles(files, program.files.peek()) ? { files, lang, findings } : undefined);
      },
      // Advice on style is not worth an error message.
      () => wanted && setChecked(undefined),
    );
    return () => {
      wanted = false;
    };
  }, [run, verdict, lang]);
  return checked?.findings;
}
