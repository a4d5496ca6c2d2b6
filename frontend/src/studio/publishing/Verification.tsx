import { CircleAlert, CircleCheck, CircleMinus, RotateCw } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Finding, Trial } from "../../api/types";
import { formatDuration } from "../../i18n/format";
import { Results } from "../../results/Results";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Notice, Spinner } from "../../ui/feedback";
import { ErrorNotice } from "../../ui/Loaded";
import { Panel, PanelBody } from "../../ui/layout";
import { type Column, Table } from "../../ui/Table";
import { labelName } from "../CodeSection";
import { type SectionProps, useLive } from "../hooks";
import { t as studio } from "../messages";
import { Outcome } from "../Outcome";
import { t } from "./messages";

interface Progress {
  findings?: Finding[];
  trials: ReadonlyMap<string, Trial>;
}

/** Verifies the checker and then each solution, and starts over when the draft changes. */
export function useVerification({ draft, outline }: SectionProps) {
  const [round, setRound] = useState(0);
  const [progress, setProgress] = useState<Progress>({ trials: new Map() });
  const paths = outline.solutions.map(({ path }) => path);
  const { busy, error } = useLive([draft.edit.value, paths.join("\n"), round], async (abort) => {
    const trials = new Map<string, Trial>();
    setProgress({ trials });
    const { findings } = await draft.ask("findings", {}, abort);
    for (const solution of paths) {
      setProgress({ findings, trials });
      trials.set(solution, await draft.ask("trials", { solution }, abort));
    }
    setProgress({ findings, trials });
  });
  const ran = [...progress.trials.values()].filter(({ result }) => result);
  const failed = !!error || !!progress.findings?.some(({ fatal }) => fatal) || ran.some(({ fault }) => fault);
  return { ...progress, busy, error, failed, proven: ran.length > 0, restart: () => setRound(round + 1) };
}

type Verification = ReturnType<typeof useVerification>;

export function VerifySection(props: SectionProps) {
  const verification = useVerification(props);
  const head = (
    <>
      <h2 class="panel-title spacer">{t.verifyTitle}</h2>
      <Button variant="quiet" icon={RotateCw} busy={verification.busy} onClick={verification.restart}>
        {t.runAgain}
      </Button>
    </>
  );
  return (
    <Panel label={studio.verify} head={head}>
      <PanelBody>
        <Report {...props} verification={verification} />
      </PanelBody>
    </Panel>
  );
}

/** The findings, and the table of solutions by groups. */
export function Report({ outline, verification }: SectionProps & { verification: Verification }) {
  const { findings = [], trials, busy, error, failed, proven } = verification;
  const [opened, setOpened] = useState<string>();
  const detail = opened && trials.get(opened)?.result;
  const rows = outline.solutions.map(({ path, label }) => {
    const trial = trials.get(path);
    return { path, label, trial, result: trial?.result };
  });
  const groupColumn = (name: string): Column<Pick<Trial, "result">> => ({
    title: name,
    cell({ result }) {
      const group = result?.groups.find((each) => each.name === name);
      return group && <Outcome {...group} compact />;
    },
  });
  return (
    <>
      {busy ? (
        <Notice action={<Spinner />}>{t.verifying}</Notice>
      ) : error ? (
        <ErrorNotice error={error} />
      ) : (
        <Notice tone={failed ? "bad" : proven ? "good" : "warn"}>
          {failed ? t.verifyFailed : proven ? t.verifyPassed : t.verifyUnproven}
        </Notice>
      )}
      {[...findings, ...outline.warnings.map((message) => ({ message, fatal: false }))].map(({ message, fatal }) => (
        <Notice key={message} tone={fatal ? "bad" : "warn"}>
          {message}
        </Notice>
      ))}
      {outline.solutions.length > 0 && (
        <Table
          label={t.verifyTitle}
          rows={rows}
          keyOf={({ path }) => path}
          columns={[
            {
              title: t.solution,
              cell: ({ path, trial, result }) => (
                <>
                  <span class="row">
                    {trial ? <TrialMark trial={trial} /> : busy && <Spinner />}
                    <button type="button" class="row-link" disabled={!result} onClick={() => setOpened(path)}>
                      <code>{path.replace(/^solutions\/[^/]+\//, "")}</code>
                    </button>
                  </span>
                  {trial?.fault && <p class="trial-fault">{trial.fault}</p>}
                </>
              ),
            },
            { title: t.shouldGet, class: "muted wide-only", cell: ({ label }) => labelName(label) },
            { title: t.verdict, cell: ({ result }) => result && <Outcome {...result} /> },
            ...outline.groups.map(groupColumn),
            {
              title: t.slowest,
              class: "figures muted",
              cell: ({ result }) => result && formatDuration(result.time_ms),
            },
          ]}
        />
      )}
      {detail && (
        <Dialog title={opened} wide onClose={() => setOpened(undefined)}>
          <Results verdict={detail} />
        </Dialog>
      )}
    </>
  );
}

function TrialMark({ trial: { result, fault } }: { trial: Trial }) {
  const [Icon, tone, label] = !result
    ? [CircleMinus, "neutral", t.didNotRun]
    : fault
      ? [CircleAlert, "bad", t.notAsLabelled]
      : [CircleCheck, "good", t.asLabelled];
  return (
    <span class="toned" data-tone={tone} role="img" aria-label={label} title={label}>
      <Icon />
    </span>
  );
}
