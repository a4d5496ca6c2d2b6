import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Hint } from "../ai/Hint";
import { ReviewNotice } from "../ai/ReviewNotice";
import type { Verdict } from "../api/types";
import { Explanation, RunExplanation } from "../learn/Explanation";
import { classes } from "../lib/classes";
import type { Run } from "../run/run";
import { Activity, StatusBadge, statusLooks, Usage, Whereabouts } from "../run/status";
import { LazyPlayer } from "../turtle/LazyPlayer";
import { Button, CopyButton } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { ErrorNotice } from "../ui/Loaded";
import { LinkedText, type SourceLinks } from "./LinkedText";
import { t } from "./messages";
import { Prompt } from "./Prompt";
import type { Block, Span } from "./transcript";
import "./console.css";

/** Pixels for the last line of an error and the notice that follows it. */
const ERROR_ROOM = 104;

/** A free run as a terminal shows it, with a status bar beneath. */
export function Console({ run, links }: { run: Run; links?: SourceLinks }) {
  const scroller = useRef<HTMLDivElement>(null);
  const verdict = run.verdict.value;
  const blocks = run.output.value;
  const prompt = run.inputOpen.value && run.phase.value === "running";

  useLayoutEffect(() => {
    // The scroller is reversed, so zero is the bottom. The first compile error matters most, and is at the top.
    scroller.current?.scrollTo({ top: verdict?.status === "CE" ? -scroller.current.scrollHeight : 0 });
  }, [run, verdict?.status === "CE"]);

  /** In a low pane, a card would push its own title and the error out at the top. */
  function showCard() {
    const pane = scroller.current;
    const card = pane?.querySelector(".explanation");
    if (!pane || !card) return;
    const room = card.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    if (room < ERROR_ROOM) pane.scrollBy({ top: room - ERROR_ROOM });
  }

  function focusPrompt() {
    if (getSelection()?.isCollapsed !== false) scroller.current?.querySelector("input")?.focus();
  }

  return (
    <div class="console">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard reaches the prompt by Tab */}
      <div
        ref={scroller}
        class="console-scroller"
        role="log"
        aria-label={t.output}
        // A flood would drown a screen reader.
        aria-live={blocks.length > 1 ? "off" : "polite"}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: lets the keyboard scroll it
        tabIndex={0}
        onClick={focusPrompt}
      >
        <div class="console-text">
          {verdict?.status === "CE" && <Explanation compileOutput={verdict.compile_output} onShown={showCard} />}
          {verdict?.compile_output && (
            <pre class={classes("compiler", verdict.status !== "CE" && "muted")}>
              <LinkedText text={verdict.compile_output} links={links} />
            </pre>
          )}
          {run.transcript.clipped && <p class="console-note">{t.clipped}</p>}
          {blocks.slice(0, -1).map((block) => (
            <OutputBlock key={block.id} block={block} links={links} sealed />
          ))}
          <OutputBlock block={blocks.at(-1)} links={links}>
            {prompt && <Prompt run={run} />}
          </OutputBlock>
          {run.outputCut.value && <p class="console-note">{t.cut}</p>}
          {verdict && <Ending verdict={verdict} silent={blocks.every((block) => block.size === 0)} />}
          <RunExplanation run={run} onShown={showCard} />
          <Hint run={run} />
          <ErrorNotice error={run.error.value} />
        </div>
      </div>
      <StatusBar run={run} />
    </div>
  );
}

interface OutputBlockProps {
  block?: Block;
  links?: SourceLinks;
  /** A block that can no longer change is laid out only when it is scrolled to. */
  sealed?: boolean;
  children?: ComponentChildren;
}

function OutputBlock({ block, links, sealed, children }: OutputBlockProps) {
  const spans = useMemo(() => block && <Spans spans={block.spans} links={links} />, [block]);
  return (
    <pre class={classes(sealed && "sealed")} style={sealed ? { "--lines": Math.max(block?.lines ?? 0, 20) } : {}}>
      {spans}
      {children}
    </pre>
  );
}

export function Spans({ spans, links }: { spans: readonly Span[]; links?: SourceLinks }) {
  return spans.map(({ stream, colour, text }, index) => (
    <span key={index} class={stream} data-colour={colour}>
      {stream === "stderr" ? <LinkedText text={text} links={links} /> : text}
    </span>
  ));
}

function Ending({ verdict, silent }: { verdict: Verdict; silent: boolean }) {
  if (verdict.review) return <ReviewNotice review={verdict.review} />;
  const [only] = verdict.cases;
  const images = only?.images ?? [];
  const message = only?.message || verdict.message;
  return (
    <>
      {silent && verdict.status === "OK" && images.length === 0 && !only?.drawing && (
        <p class="console-note">{t.noOutput}</p>
      )}
      {only?.drawing && <LazyPlayer drawing={only.drawing} />}
      {images.map(({ name, media_type, data }) => (
        <figure key={name}>
          <img src={`data:${media_type};base64,${data}`} alt={name} />
          <figcaption class="console-note">{name}</figcaption>
        </figure>
      ))}
      {message && verdict.status !== "CANCELLED" && (
        <Notice tone={verdict.status === "OK" ? "neutral" : statusLooks[verdict.status].tone}>{message}</Notice>
      )}
    </>
  );
}

function StatusBar({ run }: { run: Run }) {
  const verdict = run.verdict.value;
  if (run.error.value) return null;
  return (
    <div class="row console-status">
      <div class="row spacer" role="status">
        {verdict ? <StatusBadge status={verdict.status} /> : <Activity run={run} />}
      </div>
      <div class="row console-facts">
        <Whereabouts run={run} />
        {verdict && <Usage of={verdict} />}
        {verdict && (
          <CopyButton text={() => verdict.compile_output + run.transcript.text("stdout", "stderr", "stdin")} />
        )}
      </div>
      {run.inputOpen.value && run.phase.value === "running" && (
        <Button variant="quiet" title={t.endInputHint} shortcut="Ctrl D" onClick={() => run.endInput()}>
          {t.endInput}
        </Button>
      )}
    </div>
  );
}
