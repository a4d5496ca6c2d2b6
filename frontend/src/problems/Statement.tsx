import { Clock, ListChecks, MemoryStick, Paperclip } from "lucide-preact";
import type { Problem } from "../api/types";
import { formatDuration, formatMemory } from "../i18n/format";
import { Sample } from "../results/Sample";
import { Badge } from "../ui/feedback";
import { Prose } from "../ui/Prose";
import { t } from "./messages";
import { RuleBadges } from "./RuleBadges";
import "./solving.css";

/** What a problem asks: its limits, text, examples and files. */
export function Statement({ problem }: { problem: Problem }) {
  const { kind, tests, attachments } = problem;
  // Pictures are already in the text.
  const downloads = attachments.filter(({ url }) => !problem.statement.includes(`src="${url}"`));
  return (
    <article class="statement">
      <div>
        <h2 class="statement-title">{problem.title || problem.id}</h2>
        <div class="statement-facts">
          {kind !== "submit_answer" && <Conditions problem={problem} />}
          <RuleBadges problem={problem} />
        </div>
      </div>
      <Prose html={problem.statement} lang={problem.locale} />
      {kind === "batch" && tests.length > 0 && (
        <section>
          <h3>{t.examples}</h3>
          {tests.map(({ name, input, expected }) => (
            <div key={name} class="samples">
              <Sample label={t.exampleInput} text={input} />
              {expected && <Sample label={t.exampleOutput} text={expected} />}
            </div>
          ))}
        </section>
      )}
      {downloads.length > 0 && (
        <section>
          <h3>{t.attachments}</h3>
          {downloads.map(({ name, url }) => (
            <a key={name} class="row" href={url} target="_blank" rel="noreferrer">
              <Paperclip />
              {name}
            </a>
          ))}
        </section>
      )}
    </article>
  );
}

function Conditions({ problem: { limits, total_tests, kind, input_file, output_file } }: { problem: Problem }) {
  return (
    <>
      <span class="usage figures">
        {!!limits.time_ms && (
          <span title={t.timeLimit}>
            <Clock />
            {formatDuration(limits.time_ms)}
          </span>
        )}
        {!!limits.memory_mb && (
          <span title={t.memoryLimit}>
            <MemoryStick />
            {formatMemory(limits.memory_mb * 1024)}
          </span>
        )}
        <span>
          <ListChecks />
          {t.testCount(total_tests)}
        </span>
      </span>
      {kind === "interactive" && <Badge tone="accent">{t.interactive}</Badge>}
      {input_file && <Badge>{t.readsFile(input_file)}</Badge>}
      {output_file && <Badge>{t.writesFile(output_file)}</Badge>}
    </>
  );
}
