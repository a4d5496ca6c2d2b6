import type { ComponentChild } from "preact";
import { useMemo } from "preact/hooks";
import type { Mark } from "../api/types";
import { t } from "./messages";
import { partOf, type Scene, type Shape } from "./scene";
import "./turtle.css";

const GROUP = 200;

/** A drawing as it stands at some point. Every attribute is built here, from numbers and checked colours. */
export function Picture({ scene, progress }: { scene: Scene; progress: number }) {
  const { background, turtles } = scene.stateAt(progress);
  const groups = useMemo(() => groupsOf(scene), [scene]);
  const [x, y, width, height] = scene.box;
  return (
    <svg
      class="turtle-picture"
      role="img"
      aria-label={t.drawing}
      viewBox={scene.box.join(" ")}
      style={{ background }}
      stroke-linecap="round"
      stroke-linejoin="round"
      fill-rule="evenodd"
    >
      <rect x={x} y={y} width={width} height={height} fill={background} />
      {groups.map((group) => group(progress))}
      {turtles.map(({ look, x, y, heading }) => (
        <polygon
          key={look?.turtle}
          data-turtle={look?.turtle}
          transform={`translate(${x} ${y}) rotate(${heading})`}
          {...outline(look as Mark)}
        />
      ))}
    </svg>
  );
}

/** Shapes are drawn in groups, and a group that has not changed is the same node again, which costs nothing. */
function groupsOf({ shapes, marks }: Scene): ((progress: number) => ComponentChild)[] {
  return Array.from({ length: Math.ceil(shapes.length / GROUP) }, (_, index) => {
    const members = shapes.slice(index * GROUP, (index + 1) * GROUP);
    const moments = members.flatMap(({ places, erasedAt }) => [...places, erasedAt]).filter(Number.isFinite);
    const [first, last] = [Math.min(...moments), Math.max(...moments) + 1];
    let drawn: { progress: number; node: ComponentChild } | undefined;
    return (wanted) => {
      const progress = Math.max(first, Math.min(last, wanted));
      if (drawn?.progress !== progress) {
        drawn = { progress, node: <g key={index}>{members.map((shape) => element(shape, marks, progress))}</g> };
      }
      return drawn.node;
    };
  });
}

function element({ places, erasedAt }: Shape, marks: readonly Mark[], progress: number) {
  const [first = 0] = places;
  const mark = marks[first] as Mark;
  if (progress <= first || progress > erasedAt) return null;
  const [x, y] = mark.points ?? [];
  const { kind, color = "none", width = 0, font = [] } = mark;
  if (kind === "move") {
    const begun = places.filter((place) => place < progress);
    const path = begun.map((place) => `M${partOf(marks[place]?.points ?? [], progress - place).join(" ")}`);
    return <path d={path.join("")} fill="none" stroke={color} stroke-width={Math.max(width, 1)} />;
  }
  if (kind === "dot") return <circle cx={x} cy={y} r={Math.max(width / 2, 0)} fill={color} />;
  if (kind === "polygon") return <polygon {...outline(mark)} />;
  const among = (...styles: string[]) => styles.find((style) => font.includes(style));
  return (
    <text
      x={x}
      y={y}
      fill={color}
      text-anchor={mark.align === "center" ? "middle" : mark.align === "right" ? "end" : "start"}
      font-size={mark.size}
      font-family={among("serif", "monospace") ?? "Arial, sans-serif"}
      font-weight={among("bold")}
      font-style={among("italic")}
    >
      {mark.text}
    </text>
  );
}

function outline({ points = [], fill = "none", color = "none", width = 0 }: Mark) {
  return { points: points.join(" "), fill, stroke: color, "stroke-width": Math.max(width, 1) };
}
