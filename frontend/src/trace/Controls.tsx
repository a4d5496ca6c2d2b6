import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play, RedoDot } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLatest } from "../lib/hooks";
import { Button, IconButton } from "../ui/Button";
import { t } from "./messages";
import type { Stop, Timeline } from "./timeline";

const PLAY_MS = 450;

interface ControlsProps {
  timeline: Timeline;
  index: number;
  onGo(index: number): void;
}

/** The slider, the buttons and the keys that move through a trace, and what is happening in words. */
export function Controls({ timeline, index, onGo }: ControlsProps) {
  const slider = useRef<HTMLInputElement>(null);
  const [playing, setPlaying] = useState(false);
  const last = timeline.stops.length - 1;
  const stop = timeline.stops[index] as Stop;

  function go(wanted: number) {
    setPlaying(false);
    onGo(wanted);
  }
  function play() {
    if (!playing && index === last) onGo(0);
    setPlaying(!playing);
  }
  useEffect(() => {
    if (index === last) setPlaying(false);
    const timer = playing ? setTimeout(() => onGo(index + 1), PLAY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [playing, index]);

  const onKeyDown = useLatest((event: KeyboardEvent) => {
    const along = (direction: 1 | -1) => (event.shiftKey ? timeline.over(index, direction) : index + direction);
    const wanted = { ArrowLeft: along(-1), ArrowRight: along(1), Home: 0, End: last }[event.key];
    // In a pane that scrolls sideways, the arrows are the pane's.
    const pane = event.target as HTMLElement;
    const scrolls = pane.hasAttribute("tabindex") && pane.scrollWidth > pane.clientWidth;
    if (wanted === undefined || scrolls || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(wanted);
  });
  useLayoutEffect(() => {
    const dialog = slider.current?.closest("dialog");
    const listener = (event: KeyboardEvent) => onKeyDown.current(event);
    dialog?.addEventListener("keydown", listener);
    slider.current?.focus();
    return () => dialog?.removeEventListener("keydown", listener);
  }, []);

  const position = t.position(index + 1, last + 1);
  return (
    <div class="stepper-controls">
      <div class="row">
        <IconButton icon={ChevronFirst} label={t.first} onClick={() => go(0)} />
        <Button icon={ChevronLeft} collapses aria-keyshortcuts="ArrowLeft" onClick={() => go(index - 1)}>
          {t.back}
        </Button>
        <Button variant="primary" icon={ChevronRight} aria-keyshortcuts="ArrowRight" onClick={() => go(index + 1)}>
          {t.next}
        </Button>
        <IconButton icon={RedoDot} label={t.over} onClick={() => go(timeline.over(index, 1))} />
        <IconButton icon={ChevronLast} label={t.last} onClick={() => go(last)} />
        <IconButton icon={playing ? Pause : Play} label={playing ? t.pause : t.play} onClick={play} />
      </div>
      <input
        ref={slider}
        type="range"
        min={0}
        max={last}
        value={index}
        aria-label={t.step}
        aria-valuetext={position}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <p role="status">
        <span class="muted figures">{position}</span>{" "}
        <strong data-tone={stop.error ? "bad" : undefined}>{describe(stop)}</strong>
      </p>
    </div>
  );
}

function describe({ event, line, func = "", error = "" }: Stop): string {
  if (event === "end") return error ? t.failed(error) : t.ended;
  if (event === "exception") return t.exception(line, error);
  return event === "line" ? t.line(line) : t[event](func);
}
