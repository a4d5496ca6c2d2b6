import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useResource } from "../lib/hooks";
import { t } from "./messages";
import type { Stop } from "./timeline";

interface ListingProps {
  source: string;
  stop: Stop;
  before?: Stop;
  onVisit(line: number): void;
}

/** The source, with marks at the line that has just run and at the one that is next. */
export function Listing({ source, stop, before, onVisit }: ListingProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const colour = useResource("colours", () => import("./highlight")).data?.highlight;
  const lines = useMemo(() => {
    const text = source.replace(/\r\n?/g, "\n").replace(/\n$/, "");
    return colour?.(text) ?? text.split("\n");
  }, [source, colour]);

  const next = stop.event === "line" || stop.event === "call" ? stop.line : 0;
  const earlier = before?.file === stop.file ? before.line : 0;
  const current = next || stop.event === "end" ? earlier : stop.line;
  function markOf(line: number) {
    if (line === next) return "next";
    if (line !== current) return undefined;
    return stop.error ? "failed" : "done";
  }

  useLayoutEffect(() => {
    const box = scroller.current;
    const row = box?.querySelector<HTMLElement>(`li:nth-child(${Math.max(next || current, 1)})`);
    if (!box || !row) return;
    const top = row.offsetTop - box.scrollTop;
    if (top < 0 || top + row.offsetHeight > box.clientHeight) box.scrollTop = row.offsetTop - box.clientHeight / 2;
  }, [stop]);

  return (
    <section class="stepper-pane stepper-code">
      <div class="row">
        <h3 class="spacer">{stop.file === "<test>" ? t.test : stop.file}</h3>
        <span data-mark="done">{t.justRan}</span>
        <span data-mark="next">{t.upNext}</span>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: lets the keyboard scroll it */}
      <div ref={scroller} class="stepper-scroller" tabIndex={0}>
        <ol>
          {lines.map((content: ComponentChildren, at) => (
            <li key={at} data-mark={markOf(at + 1)} aria-current={at + 1 === (next || current) ? "step" : undefined}>
              <button type="button" tabIndex={-1} title={t.visit} onClick={() => onVisit(at + 1)}>
                {at + 1}
              </button>
              <code>{content}</code>
            </li>
          ))}
        </ol>
      </div>
    </section>
  );
}
