// All that a page loads of stepping through until someone asks for it.
import { Footprints } from "lucide-preact";
import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Case, RunRequest } from "../api/types";
import { defineMessages } from "../i18n/locale";
import { useResource } from "../lib/hooks";
import type { Run } from "../run/run";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Loaded } from "../ui/Loaded";
import type { Recording } from "./Stepper";

const t = defineMessages({ en: { step: "Step through" }, ru: { step: "По шагам" }, zh: { step: "单步执行" } });

/** Tells the steppers beneath it about code that runs unseen around the reader's. */
export const HiddenCode = createContext<Pick<Recording, "setup" | "rewrite">>({});

interface StepButtonProps {
  language?: string;
  /** The run to repeat step by step. */
  request(): RunRequest;
  /** What was typed for this run is typed again, if it was a run of the same program. */
  last?: Run;
}

export function StepButton({ language, request, last }: StepButtonProps) {
  const [opened, setOpened] = useState<RunRequest>();
  const { setup, rewrite } = useContext(HiddenCode);
  if (language !== "python") return null;
  return (
    <>
      <Button variant="quiet" icon={Footprints} collapses onClick={() => setOpened(request())}>
        {t.step}
      </Button>
      {opened && (
        <Dialog title={t.step} wide onClose={() => setOpened(undefined)}>
          <LazyStepper request={opened} last={last} setup={setup} rewrite={rewrite} />
        </Dialog>
      )}
    </>
  );
}

function LazyStepper(recording: Recording) {
  const resource = useResource("stepper", () => import("./Stepper"));
  return <Loaded resource={resource}>{({ Stepper }) => <Stepper {...recording} />}</Loaded>;
}

/** Steps through one test of a run, if the reader may see that test. */
export function StepTestButton({ run: { task }, test }: { run: Run; test: Case }) {
  const source = "run" in task ? task.run : "submit" in task ? task.submit : undefined;
  if (!source || test.hidden || !test.engine) return null;
  const { language, files, problem } = source;
  const request = "run" in task ? task.run : { language, files, problem };
  return <StepButton language={language} request={() => ({ ...request, test: test.name })} />;
}
