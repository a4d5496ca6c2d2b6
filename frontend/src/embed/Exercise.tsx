import { useClient } from "../api/client";
import type { Language, Problem } from "../api/types";
import { CodePanel } from "../code/CodePanel";
import { handleRunShortcuts } from "../lib/shortcut";
import { useProblem } from "../problems/api";
import { ResetButton, SolvingButtons, SolvingLanguage, SolvingObstacle } from "../problems/controls";
import { Statement } from "../problems/Statement";
import { useSolving } from "../problems/useSolving";
import { RunResults } from "../results/Results";
import { Loaded } from "../ui/Loaded";
import { PanelBody } from "../ui/layout";
import { announce } from "./events";
import { Identity } from "./Identity";

interface ExerciseProps {
  host: HTMLElement;
  language?: string;
}

/** A stored problem on another site's page. */
export function Exercise(props: ExerciseProps & { id: string }) {
  return <Sitting key={useClient().account.departures.value} {...props} />;
}

/** One person's time at it. Signing out begins another. */
function Sitting({ id, ...props }: ExerciseProps & { id: string }) {
  const resource = useProblem(id);
  return (
    <div class="widget exercise">
      <Loaded resource={resource}>{(data) => <Sheet {...props} {...data} onJudged={resource.reload} />}</Loaded>
    </div>
  );
}

interface SheetProps extends ExerciseProps {
  problem: Problem;
  languages: Language[];
  onJudged(): void;
}

function Sheet({ host, language, problem, languages, onJudged }: SheetProps) {
  const solving = useSolving(problem, languages, {
    preferredLanguage: language,
    onVerdict(verdict, submitted) {
      announce(host, verdict, submitted);
      if (submitted) onJudged();
    },
  });
  const { program, run } = solving;
  const shortcuts = { run: solving.tryVisible, submit: solving.submit };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: catches shortcuts from the controls inside
    <div class="sheet" onKeyDown={(event) => handleRunShortcuts(event, shortcuts)}>
      <PanelBody>
        <Statement problem={problem} />
        <SolvingObstacle solving={solving} />
      </PanelBody>
      <CodePanel program={program} run={run} loadOnUse>
        <ResetButton program={program} />
        <SolvingLanguage solving={solving} />
      </CodePanel>
      {run && (
        <PanelBody>
          <RunResults run={run} links={program.links()} />
        </PanelBody>
      )}
      <div class="row sheet-bar">
        <Identity />
        <SolvingButtons solving={solving} />
      </div>
    </div>
  );
}
