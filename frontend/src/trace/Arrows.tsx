import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Arrow {
  to: string;
  curve: string;
  head: string;
}

const MAX_ARROWS = 1000;

/** Draws, over its parent, an arrow from each pointer to its object. They are measured again when `layout` changes. */
export function Arrows({ pointed, layout }: { pointed?: string; layout: unknown }) {
  const svg = useRef<SVGSVGElement>(null);
  const [arrows, setArrows] = useState<Arrow[]>([]);
  useLayoutEffect(() => {
    const heap = svg.current?.parentElement;
    if (!heap) return;
    const redraw = () => setArrows(measure(heap));
    const observer = new ResizeObserver(redraw);
    observer.observe(heap);
    redraw();
    return () => observer.disconnect();
  }, [layout]);
  return (
    <svg ref={svg} class="heap-arrows" aria-hidden="true">
      {arrows.map(({ to, curve, head }, index) => (
        <g key={index} data-arrow={to} class={to === pointed ? "pointed" : undefined}>
          <path d={curve} fill="none" />
          <path d={head} />
        </g>
      ))}
    </svg>
  );
}

function measure(heap: HTMLElement): Arrow[] {
  const origin = heap.getBoundingClientRect();
  const boxes = new Map(
    [...heap.querySelectorAll<HTMLElement>("[data-object]")].map((box) => [
      box.dataset.object,
      box.getBoundingClientRect(),
    ]),
  );
  return [...heap.querySelectorAll<HTMLElement>("[data-to]")].slice(0, MAX_ARROWS).flatMap((pointer) => {
    const to = pointer.dataset.to ?? "";
    const [from, target] = [pointer.getBoundingClientRect(), boxes.get(to)];
    if (!target) return [];
    const [x1, y1] = [from.right - 4 - origin.left, from.top + from.height / 2 - origin.top];
    // An object that is not further right is reached from its own right, so that the arrow goes round and not through.
    const side = target.left > from.right ? -1 : 1;
    const [x2, y2] = [(side < 0 ? target.left : target.right) - origin.left, target.top + 13 - origin.top];
    const bend = side < 0 ? (x1 + x2) / 2 : Math.max(x1, x2) + Math.min(40 + Math.abs(y2 - y1) / 5, 70);
    const curve = `M${x1} ${y1}C${bend} ${y1} ${bend} ${y2} ${x2 + side * 6} ${y2}`;
    return { to, curve, head: `M${x2 + side} ${y2}l${side * 7} -3.5v7z` };
  });
}
