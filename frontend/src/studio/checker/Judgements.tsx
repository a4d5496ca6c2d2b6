import { CircleAlert, CircleCheck, Plus, X } from "lucide-preact";
import type { Check, Checks, PastedOutput } from "../../api/types";
import { classes } from "../../lib/classes";
import { Button, IconButton } from "../../ui/Button";
import { Badge, Skeleton, Spinner } from "../../ui/feedback";
import { Select, TextArea } from "../../ui/form";
import { ErrorNotice } from "../../ui/Loaded";
import { Panel, PanelBody } from "../../ui/layout";
import type { Live, SectionProps } from "../hooks";
import { CheckList, glimpse, isSurprise, Judgement, KeepMenu, Remarks } from "./CheckRow";
import { t } from "./messages";

const SOURCES = ["references", "examples", "past", "nonsense"] as const;

export function allChecks(checks: Checks): Check[] {
  // An empty box is not yet an output to judge.
  return [...SOURCES.flatMap((source) => checks[source]), ...checks.pasted.filter(({ output }) => output)];
}

interface JudgementsProps extends SectionProps {
  checks: Live<Checks>;
  pasted: PastedOutput[];
  onPaste(pasted: PastedOutput[]): void;
}

export function Judgements({ draft, outline, checks: { data, error, busy }, pasted, onPaste }: JudgementsProps) {
  // A past output that is judged otherwise is news, not a fault.
  const faults = data
    ? allChecks(data).filter((each) => each.status === "SE" || (!each.author && isSurprise(each)))
    : [];
  const head = (
    <>
      <h2 class="panel-title spacer">{t.judgements}</h2>
      {busy && <Spinner />}
      <span class="checks-summary" role="status">
        {data && !error && (
          <Badge tone={faults.length > 0 ? "bad" : "good"}>
            {faults.length > 0 ? <CircleAlert /> : <CircleCheck />}
            {faults.length > 0 ? t.surprises(faults.length) : t.allAsExpected}
          </Badge>
        )}
      </span>
    </>
  );
  const options = outline.tests.map(({ name, input }) => ({
    value: name,
    label: input ? `${name} · ${glimpse(input)}` : name,
  }));
  return (
    <Panel label={t.judgements} head={head}>
      <PanelBody>
        {!outline.fault && <ErrorNotice error={error} />}
        <section class="checks" aria-label={t.pasted}>
          <div class="row">
            <h3 class="spacer">{t.pasted}</h3>
            <Button
              variant="quiet"
              icon={Plus}
              onClick={() => onPaste([...pasted, { test: pasted.at(-1)?.test ?? "", output: "" }])}
            >
              {t.anotherOutput}
            </Button>
          </div>
          {pasted.map((each, index) => {
            const check = each.output && !error ? data?.pasted[index] : undefined;
            const change = (next: Partial<PastedOutput>) => onPaste(pasted.with(index, { ...each, ...next }));
            return (
              <div key={index} class="pasted">
                <div class="row">
                  <Select
                    label={t.onTest}
                    hideLabel
                    value={each.test}
                    options={options}
                    onChange={(test) => change({ test })}
                  />
                  <span class="row spacer" role="status">
                    {check && <Judgement check={check} />}
                  </span>
                  {each.output && <KeepMenu draft={draft} {...each} onKept={() => change({ output: "" })} />}
                  {pasted.length > 1 && (
                    <IconButton icon={X} label={t.removeOutput} onClick={() => onPaste(pasted.toSpliced(index, 1))} />
                  )}
                </div>
                <TextArea
                  label={t.output}
                  hideLabel
                  placeholder={t.pasteHere}
                  rows={2}
                  mono
                  value={each.output}
                  onChange={(output) => change({ output })}
                />
                {check && <Remarks check={check} />}
              </div>
            );
          })}
        </section>
        {!data && !error && <Skeleton />}
        {data &&
          SOURCES.map((source) => (
            <section key={source} class={classes("checks", !!error && "stale")} aria-label={t[source]}>
              <h3>{t[source]}</h3>
              {data[source].length === 0 ? (
                <p class="muted">{t[`${source}Empty`]}</p>
              ) : (
                <CheckList draft={draft} checks={data[source]} />
              )}
            </section>
          ))}
      </PanelBody>
    </Panel>
  );
}
