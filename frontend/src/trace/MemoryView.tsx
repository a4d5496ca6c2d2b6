import { Fragment } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Slot } from "../api/types";
import { Arrows } from "./Arrows";
import { t } from "./messages";
import { arrange, type Memory, type Stop } from "./timeline";

interface MemoryProps {
  stop: Stop;
  memory: Memory;
  numbers: ReadonlyMap<number, number>;
}

/** The calls with their variables, and beside them the objects that those point to. */
export function MemoryView(props: MemoryProps) {
  const { stop, memory } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<string>();
  const { stack } = stop;
  const beside = arrange(stack, memory);
  const firstCall = stack.find((id) => memory.objects.get(id)?.kind === "frame");
  const crowded = [...beside.keys()].some((id) => memory.objects.get(id)?.slots.some(isLeftOut));

  useLayoutEffect(() => {
    const box = scroller.current;
    const frame = box?.querySelector<HTMLElement>(".running");
    if (!box || !frame) return;
    const below = frame.offsetTop + frame.offsetHeight + 12 - box.clientHeight;
    box.scrollTop = Math.min(Math.max(box.scrollTop, below), frame.offsetTop - 12);
  }, [stop.stack]);

  function point({ target }: PointerEvent) {
    const { to, object } = (target as HTMLElement).closest<HTMLElement>("[data-to], [data-object]")?.dataset ?? {};
    setPointed(to ?? object);
  }
  const tree = (id: number) => (
    <div key={id} class="heap-tree">
      <Box id={id} {...props} />
      {!!beside.get(id)?.length && <div class="heap-column">{beside.get(id)?.map(tree)}</div>}
    </div>
  );

  return (
    <section class="stepper-pane stepper-memory">
      <h3>{t.memory}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: lets the keyboard scroll it */}
      <div ref={scroller} class="stepper-scroller" tabIndex={0}>
        <div class="heap" onPointerOver={point}>
          <div class="heap-column heap-stack">
            {stack.map((id) => (
              <Fragment key={id}>
                {id === firstCall && stop.omitted > 0 && <p class="heap-note">{t.omitted(stop.omitted)}</p>}
                <Box id={id} {...props} running={id === stack.at(-1)} />
              </Fragment>
            ))}
          </div>
          <div class="heap-column">{stack.flatMap((id) => beside.get(id)?.map(tree))}</div>
          <Arrows pointed={pointed} layout={memory} />
        </div>
      </div>
      {crowded && <p class="heap-note">{t.crowded}</p>}
    </section>
  );
}

/** The tracer writes an object that it has no room for as its type and an ellipsis. */
const isLeftOut = ({ text }: Slot) => !!text && /^\w+ …$/.test(text);

function Box({ id, running, stop, memory, numbers }: MemoryProps & { id: number; running?: boolean }) {
  const object = memory.objects.get(id);
  if (!object) return null;
  const { kind, name, more, slots } = object;
  const scope = kind === "globals" || kind === "frame";
  // Plain elements read best in a row, and arrows leave best from a column.
  const inRow = (kind === "sequence" || kind === "set") && !slots.some(({ ref }) => ref);

  function value(text?: string, ref?: number) {
    if (!ref) return text;
    return (
      <span class="heap-pointer" data-to={ref}>
        <span class="visually-hidden">{memory.objects.get(ref)?.name} </span>#{numbers.get(ref)}
      </span>
    );
  }
  function label({ key, key_ref }: Slot, at: number) {
    if (kind === "sequence") return at;
    if (kind === "frame" && key === "return") return <em>{stop.event === "yield" ? t.yields : t.returns}</em>;
    return value(key, key_ref);
  }
  const several = stop.stack.filter((each) => memory.objects.get(each)?.kind === "globals").length > 1;
  const title = kind === "globals" ? t.globals + (several ? ` · ${name}` : "") : name;

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for controls
    <div
      class={running ? "heap-box running" : "heap-box"}
      role="group"
      aria-label={scope ? title : `${title} #${numbers.get(id)}`}
      data-kind={scope ? "scope" : "value"}
      data-object={id}
    >
      <div class="heap-title" aria-hidden="true">
        {title} {!scope && <span class="muted">#{numbers.get(id)}</span>}
      </div>
      {slots.length > 0 && (
        <dl class={inRow ? "in-row" : undefined}>
          {slots.map((slot, at) => (
            <div key={at} class={memory.fresh.has(slot) ? "fresh" : undefined}>
              <dt>{label(slot, at)}</dt>
              <dd>{value(slot.text, slot.ref)}</dd>
            </div>
          ))}
        </dl>
      )}
      {slots.length === 0 && kind !== "object" && !scope && <p class="heap-note">{t.empty}</p>}
      {!!more && <p class="heap-note">{t.more(more)}</p>}
    </div>
  );
}
