import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { classes } from "../lib/classes";
import { useTitle } from "../lib/hooks";
import { recall, remember } from "../lib/storage";
import { common } from "./messages";
import "./layout.css";

interface PageProps {
  title: string;
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** A scrolling page with a heading, for lists and forms. */
export function Page({ title, lead, actions, children }: PageProps) {
  useTitle(title);
  return (
    <div class="page">
      <div class="page-head">
        <div>
          <h1>{title}</h1>
          {lead && <p class="muted">{lead}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

/** A page that fills the window with panels, under a toolbar. */
export function Workspace({ toolbar, children }: { toolbar: ComponentChildren; children: ComponentChildren }) {
  return (
    <div class="workspace">
      <div class="row toolbar">{toolbar}</div>
      {children}
    </div>
  );
}

interface PanelProps {
  label: string;
  head?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

export function Panel({ label, head, class: name, children }: PanelProps) {
  return (
    <section class={classes("panel", name)} aria-label={label}>
      {head && <div class="panel-head">{head}</div>}
      {children}
    </section>
  );
}

/** The part of a panel that scrolls. It takes the focus so that the keyboard can scroll it. */
export function PanelBody({ flush, children }: { flush?: boolean; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: see above
    <div class={classes("panel-body", flush && "flush")} tabIndex={0}>
      {children}
    </div>
  );
}

interface SplitProps {
  /** The divider's place is remembered under this name. */
  name: string;
  direction?: "row" | "column";
  /** The first pane's share, in percent. */
  initial: number;
  children: [ComponentChildren, ComponentChildren];
}

const keySteps: Record<string, number> = { ArrowLeft: -4, ArrowUp: -4, ArrowRight: 4, ArrowDown: 4 };

/** Two panes and a divider that drags. On a phone the panes stack. */
export function Split({ name, direction = "row", initial, children }: SplitProps) {
  const container = useRef<HTMLDivElement>(null);
  const [share, setShare] = useState(() => recall<number>(`split:${name}`) ?? initial);

  function resize(percent: number) {
    const bounded = Math.min(80, Math.max(20, percent));
    setShare(bounded);
    remember(`split:${name}`, bounded);
  }
  function drag(event: PointerEvent) {
    const box = container.current?.getBoundingClientRect();
    if (!box || !(event.target as Element).hasPointerCapture(event.pointerId)) return;
    resize(100 * (direction === "row" ? (event.x - box.x) / box.width : (event.y - box.y) / box.height));
  }

  return (
    <div ref={container} class={`split split-${direction}`} style={{ "--share": `${share}%` }}>
      {children[0]}
      <hr
        tabIndex={0}
        aria-label={common.resize}
        aria-orientation={direction === "row" ? "vertical" : "horizontal"}
        aria-valuenow={Math.round(share)}
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={drag}
        onDblClick={() => resize(initial)}
        onKeyDown={(event) => resize(share + (keySteps[event.key] ?? 0))}
      />
      {children[1]}
    </div>
  );
}
