import { Download, RotateCcw, SkipForward } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Drawing } from "../api/types";
import { IconButton } from "../ui/Button";
import { saveAs } from "../ui/Download";
import { t } from "./messages";
import { Picture } from "./Picture";
import { Scene } from "./scene";

/** A longer animation is sped up to fit. */
const LONGEST_MS = 20_000;

/** Plays a drawing at its turtles' own speeds. */
export function Player({ drawing }: { drawing: Drawing }) {
  const figure = useRef<HTMLElement>(null);
  const scene = useMemo(() => new Scene(drawing.marks), [drawing]);
  const [playing, setPlaying] = useState(() => !matchMedia("(prefers-reduced-motion: reduce)").matches);
  const [time, setTime] = useState(0);

  useEffect(() => {
    if (!playing) return;
    const start = performance.now();
    let frame = requestAnimationFrame(function advance() {
      const now = (performance.now() - start) * Math.max(1, scene.duration / LONGEST_MS);
      setTime(now);
      if (now >= scene.duration) setPlaying(false);
      else frame = requestAnimationFrame(advance);
    });
    return () => {
      cancelAnimationFrame(frame);
      setTime(0);
    };
  }, [scene, playing]);

  function save() {
    const svg = figure.current?.querySelector("svg");
    if (svg) saveAs("drawing.svg", new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }));
  }

  return (
    <figure ref={figure} class="turtle-player" aria-live="off">
      <Picture scene={scene} progress={playing ? scene.progressAt(time) : drawing.marks.length} />
      <figcaption class="row">
        <span class="spacer console-note">{drawing.truncated && t.cut}</span>
        <IconButton
          icon={playing ? SkipForward : RotateCcw}
          label={playing ? t.skip : t.replay}
          onClick={() => setPlaying(!playing)}
        />
        <IconButton icon={Download} label={t.save} onClick={save} />
      </figcaption>
    </figure>
  );
}
