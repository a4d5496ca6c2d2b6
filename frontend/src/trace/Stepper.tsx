import { useEffect, useMemo } from "preact/hooks";
import { useClient } from "../api/client";
import type { File, RunRequest, Trace, Verdict } from "../api/types";
import { sameFiles } from "../code/program";
import { Console } from "../console/Console";
import { useConstant } from "../lib/hooks";
import { Run, type RunOptions } from "../run/run";
import { Button } from "../ui/Button";
import { t } from "./messages";
import { type Excerpt, Timeline } from "./timeline";
import { Viewer } from "./Viewer";
import "./trace.css";

export interface Recording extends Pick<RunOptions, "rewrite"> {
  request: RunRequest;
  last?: Run;
  /** Finds the reader's own code in the first of the files that are run. */
  setup?: { excerpt(file: File): Excerpt };
}

/** Records a run, in a console where it can ask for input, and then shows its steps. */
export function Stepper(recording: Recording) {
  const client = useClient();
  const run = useConstant(() => {
    const { request, last, rewrite } = recording;
    const started = new Run(client, { run: { ...request, mode: "trace" } }, { rewrite, portable: true });
    const repeats = last && !last.transcript.clipped && sameFiles(last.files, started.files);
    const typed = repeats && started.inputOpen.peek() && last.transcript.text("stdin");
    if (typed) started.type(typed);
    return started;
  });
  useEffect(() => () => run.abandon(), []);

  const verdict = run.verdict.value;
  const timeline = useMemo(
    () => verdict?.trace && new Timeline(verdict.trace.steps, run.files[0] && recording.setup?.excerpt(run.files[0])),
    [verdict],
  );
  if (timeline?.stops.length) {
    return <Viewer timeline={timeline} verdict={verdict as Verdict & { trace: Trace }} rewrite={recording.rewrite} />;
  }
  return (
    <div class="stepper-recording">
      {run.active.value && (
        <div class="row">
          <p class="spacer muted">{run.judged ? t.recording : t.recordingLive}</p>
          <Button onClick={() => run.stop()}>{t.stopHere}</Button>
        </div>
      )}
      <Console run={run} />
    </div>
  );
}
