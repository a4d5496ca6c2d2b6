import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Case, Printed, Trace, Verdict } from "../api/types";
import { Spans } from "../console/Console";
import { Transcript } from "../console/transcript";
import { Picture } from "../turtle/Picture";
import { Scene } from "../turtle/scene";
import { Notice } from "../ui/feedback";
import { Controls } from "./Controls";
import { Listing } from "./Listing";
import { MemoryView } from "./MemoryView";
import { t } from "./messages";
import type { Stop, Timeline } from "./timeline";

interface ViewerProps {
  timeline: Timeline;
  verdict: Verdict & { trace: Trace };
  rewrite?(text: string): string;
}

/** A recorded run at one of its steps. */
export function Viewer({ timeline, verdict, rewrite }: ViewerProps) {
  const [index, setIndex] = useState(0);
  const { stops } = timeline;
  const stop = stops[index] as Stop;
  const memory = useMemo(() => timeline.memoryAt(index), [index]);
  const [test] = verdict.cases;
  const scene = useMemo(() => test?.drawing && new Scene(test.drawing.marks), []);
  const go = (wanted: number) => setIndex(Math.max(0, Math.min(stops.length - 1, wanted)));

  return (
    <div class="stepper">
      <Controls timeline={timeline} index={index} onGo={go} />
      {verdict.trace.truncated && (
        <Notice tone="warn">
          {t.cut(stops.length)} {verdict.message}
        </Notice>
      )}
      <div class="stepper-panes">
        <div class="stepper-column">
          <Listing
            source={timeline.sources.get(stop.file) ?? ""}
            stop={stop}
            before={stops[index - 1]}
            onVisit={(line) => go(timeline.visit(index, stop.file, line))}
          />
          <Output pieces={memory.console} rewrite={rewrite} />
          {test && <TestFacts test={test} />}
        </div>
        <div class="stepper-column">
          <MemoryView stop={stop} memory={memory} numbers={timeline.numbers} />
          {scene && <Picture scene={scene} progress={stop.drawn} />}
        </div>
      </div>
    </div>
  );
}

function Output({ pieces, rewrite }: { pieces: readonly Printed[]; rewrite?(text: string): string }) {
  const scroller = useRef<HTMLDivElement>(null);
  const spans = useMemo(() => {
    const transcript = new Transcript();
    for (const { stream, text } of pieces) {
      if (stream === "stderr") transcript.write(stream, rewrite?.(text) ?? text);
      else transcript.write(stream === "stdin" ? stream : "stdout", text);
    }
    return transcript.blocks.flatMap((block) => block.spans);
  }, [pieces.length]);
  useLayoutEffect(() => scroller.current?.scrollTo({ top: scroller.current.scrollHeight }), [spans]);
  return (
    <section class="stepper-pane stepper-output">
      <h3>{t.output}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: lets the keyboard scroll it */}
      <div ref={scroller} class="console-text" role="log" aria-live="off" aria-label={t.output} tabIndex={0}>
        <pre>
          <Spans spans={spans} />
        </pre>
      </div>
    </section>
  );
}

/** What a failed test gave and wanted, to hold the steps against. */
function TestFacts({ test: { input, expected } }: { test: Case }) {
  const facts = [
    [t.testInput, input],
    [t.expected, expected],
  ].filter(([, text]) => text);
  return facts.length === 0 ? null : (
    <div class="stepper-facts">
      {facts.map(([label, text]) => (
        <section key={label} class="stepper-pane">
          <h3>{label}</h3>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: lets the keyboard scroll it */}
          <div class="console-text" tabIndex={0}>
            <pre>{text}</pre>
          </div>
        </section>
      ))}
    </div>
  );
}
