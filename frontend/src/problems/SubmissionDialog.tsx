import { Pencil } from "lucide-preact";
import { useClient } from "../api/client";
import type { Source, Submission, SubmissionSummary } from "../api/types";
import { CodePanel } from "../code/CodePanel";
import { findLanguage } from "../code/findLanguage";
import { Program } from "../code/program";
import { formatDate } from "../i18n/format";
import { useConstant, useResource } from "../lib/hooks";
import { Results, RunResults } from "../results/Results";
import { Run } from "../run/run";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Loaded } from "../ui/Loaded";
import { getSubmission } from "./api";
import { t } from "./messages";
import { filesOf } from "./useSolving";

interface SubmissionDialogProps {
  summary: Pick<SubmissionSummary, "run_id" | "created_at">;
  onRestore?(source: Source): void;
  onClose(): void;
}

/** A stored submission's verdict and code. One that is still being judged is followed live. */
export function SubmissionDialog({ summary, onRestore, onClose }: SubmissionDialogProps) {
  const client = useClient();
  const resource = useResource(summary.run_id, async () => {
    const [[submission, source], languages] = await Promise.all([
      getSubmission(client, summary.run_id),
      client.languages(),
    ]);
    return { submission, source, fileName: findLanguage(languages, source.language)?.file ?? "answer.txt" };
  });
  return (
    <Dialog title={t.submissionOf(formatDate(summary.created_at))} wide onClose={onClose}>
      <Loaded resource={resource}>{(data) => <Details {...data} onRestore={onRestore} />}</Loaded>
    </Dialog>
  );
}

interface DetailsProps extends Pick<SubmissionDialogProps, "onRestore"> {
  submission: Submission;
  source: Source;
  fileName: string;
}

function Details({ submission: { result, run_id }, source, fileName, onRestore }: DetailsProps) {
  const client = useClient();
  const program = useConstant(
    () => new Program({ language: source.language ?? "text", files: filesOf(source, fileName) }),
  );
  const live = useConstant(() => (result ? undefined : new Run(client, { watch: run_id })));
  return (
    <div class="stack">
      {live && <RunResults run={live} links={program.links()} />}
      {result && <Results verdict={result} links={program.links()} />}
      <CodePanel program={program} readOnly fitContent>
        {onRestore && (
          <Button variant="quiet" icon={Pencil} onClick={() => onRestore(source)}>
            {t.restore}
          </Button>
        )}
      </CodePanel>
    </div>
  );
}
