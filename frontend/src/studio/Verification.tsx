import { CircleAlert, CircleCheck, CircleMinus, RotateCw } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Finding, Trial } from "../api/types";
import { formatDuration } from "../i18n/format";
import { Results } from "../results/Results";
import { Button } from "../ui/Button";
import { Table } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Notice, Spinner } from "../ui/feedback";
import { ErrorNotice } from "../ui/Loaded";
import { Panel, PanelBody } from "../ui/layout";
import { labelName } from "./CodeSection";
import { type SectionProps, useLive } from "./hooks";
import { t } from "./messages";
import { Outcome } from "./Outcome";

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
    <Panel label={t.verify} head={head}>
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
        <Table label={t.verifyTitle}>
          <thead>
            <tr>
              <th>{t.solution}</th>
              <th class="wide-only">{t.shouldGet}</th>
              <th>{t.verdict}</th>
              {outline.groups.map((name) => (
                <th key={name}>{name}</th>
              ))}
              <th class="figures">{t.slowest}</th>
            </tr>
          </thead>
          <tbody>
            {outline.solutions.map(({ path, label }) => {
              const trial = trials.get(path);
              const result = trial?.result;
              return (
                <tr key={path}>
                  <th scope="row">
                    <span class="row">
                      {trial ? <TrialMark trial={trial} /> : busy && <Spinner />}
                      <button type="button" class="row-link" disabled={!result} onClick={() => setOpened(path)}>
                        <code>{path.replace(/^solutions\/[^/]+\//, "")}</code>
                      </button>
                    </span>
                    {trial?.fault && <p class="trial-fault">{trial.fault}</p>}
                  </th>
                  <td class="muted wide-only">{labelName(label)}</td>
                  <td>{result && <Outcome {...result} />}</td>
                  {outline.groups.map((name) => {
                    const group = result?.groups.find((each) => each.name === name);
                    return <td key={name}>{group && <Outcome {...group} compact />}</td>;
                  })}
                  <td class="figures muted">{result && formatDuration(result.time_ms)}</td>
                </tr>
              );
            })}
          </tbody>
        </Table>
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
