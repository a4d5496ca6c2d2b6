import type { Mark } from "../api/types";

/** Something that is drawn as one element: a single mark, or lines of one pen that follow each other. */
export interface Shape {
  /** The places of its marks in the drawing. */
  places: number[];
  erasedAt: number;
  layer: number;
}

export interface Pose {
  look?: Mark;
  x: number;
  y: number;
  heading: number;
}

const MAX_LINES = 100;
const MARGIN = 20;
const SMALLEST = [320, 240] as const;

/**
 * A drawing, arranged for showing at any point. A point is given as progress: the number of marks that have been
 * made, with a fraction for the one that is under way.
 */
export class Scene {
  /** From the bottom up. */
  readonly shapes: Shape[] = [];
  /** x, y, width and height of all that is ever drawn, so that the picture holds still. */
  readonly box: number[];
  /** When each mark ends, in milliseconds. */
  private readonly ends: number[] = [];

  constructor(readonly marks: readonly Mark[]) {
    const erasedAt = new Map<number, number>();
    const fillStarts = new Set<number>();
    for (const [place, { erased = [], under, ms = 0 }] of marks.entries()) {
      for (const each of erased) if (!erasedAt.has(each)) erasedAt.set(each, place);
      if (under) fillStarts.add(place - under);
      this.ends.push(this.duration + Math.max(ms, 0));
    }
    let open: Shape | undefined;
    for (const [place, mark] of marks.entries()) {
      if (fillStarts.has(place)) open = undefined;
      if (!leavesInk(mark)) continue;
      const shape = { places: [place], erasedAt: erasedAt.get(place) ?? Infinity, layer: place };
      if (mark.under) shape.layer -= mark.under + 0.5;
      const first = marks[open?.places[0] ?? -1];
      const samePen = first?.kind === "move" && mark.kind === "move" && first.color === mark.color;
      if (open && samePen && first.width === mark.width && open.erasedAt === shape.erasedAt) open.places.push(place);
      else this.shapes.push(shape);
      open = this.shapes.at(-1);
      if (open?.places.length === MAX_LINES) open = undefined;
    }
    this.shapes.sort((a, b) => a.layer - b.layer);
    this.box = frame(marks);
  }

  get duration(): number {
    return this.ends.at(-1) ?? 0;
  }

  progressAt(time: number): number {
    const place = this.ends.findIndex((end) => end > time);
    if (place < 0) return this.marks.length;
    const start = this.ends[place - 1] ?? 0;
    return place + (time - start) / ((this.ends[place] as number) - start);
  }

  stateAt(progress: number): { background: string; turtles: Pose[] } {
    let background = "#ffffff";
    const turtles = new Map<number | undefined, Pose>();
    for (const [place, mark] of this.marks.slice(0, Math.ceil(progress)).entries()) {
      if (mark.kind === "screen") background = mark.fill ?? background;
      if (mark.kind !== "look" && mark.kind !== "move") continue;
      const pose = turtles.get(mark.turtle) ?? { x: 0, y: 0, heading: 0 };
      turtles.set(mark.turtle, pose);
      if (mark.kind === "look") {
        pose.look = mark;
        continue;
      }
      const done = Math.min(progress - place, 1);
      [pose.x = 0, pose.y = 0] = partOf(mark.points ?? [], done).slice(-2);
      pose.heading = (mark.heading ?? 0) - (mark.turn ?? 0) * (1 - done);
    }
    return { background, turtles: [...turtles.values()].filter(({ look }) => look?.points?.length) };
  }
}

function leavesInk({ kind, color, points }: Mark): boolean {
  return !!points?.length && (kind === "move" ? !!color : kind === "dot" || kind === "polygon" || kind === "text");
}

/** The start of a path whose sides are equally long, as a turtle's are. */
export function partOf(points: number[], fraction: number): number[] {
  const along = (points.length / 2 - 1) * fraction;
  const reached = 2 * Math.floor(along);
  if (fraction >= 1 || along <= 0) return fraction >= 1 ? points : points.slice(0, 2);
  const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = points.slice(reached, reached + 4);
  return [...points.slice(0, reached + 2), x1 + (x2 - x1) * (along % 1), y1 + (y2 - y1) * (along % 1)];
}

/** Fits the drawing, short of what strays far outside its window. */
function frame(marks: readonly Mark[]): number[] {
  const window = marks.findLast(({ kind }) => kind === "screen")?.points ?? [];
  const [low, high] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ];
  const sizes = new Map<number | undefined, number>();
  for (const mark of marks) {
    const { kind, turtle, points = [], width = 0, size = 0 } = mark;
    if (kind === "look") sizes.set(turtle, Math.max(0, ...points.slice(0, 1000).map(Math.abs)));
    const body = kind === "move" ? (sizes.get(turtle) ?? 0) : 0;
    if (!leavesInk(mark) && !body) continue;
    const [x = 0, y = 0] = points;
    const left = x - width * (mark.align === "right" ? 1 : mark.align === "center" ? 0.5 : 0);
    const reach = kind === "text" ? 0 : Math.max(width / 2, body);
    for (const [index, number] of (kind === "text" ? [left, y - size, left + width, y] : points).entries()) {
      const axis = index % 2;
      const limit = Math.max(Math.abs(window[axis] ?? 0), 800);
      low[axis] = Math.min(low[axis] as number, Math.max(number - reach, -limit), limit);
      high[axis] = Math.max(high[axis] as number, Math.min(number + reach, limit), -limit);
    }
  }
  const [x, y] = SMALLEST.map((smallest, axis) => {
    const [from = 0, to = 0] = Number.isFinite(low[axis]) ? [low[axis], high[axis]] : [];
    const length = Math.max(to - from + 2 * MARGIN, smallest);
    return [(from + to - length) / 2, length];
  }) as [[number, number], [number, number]];
  return [x[0], y[0], x[1], y[1]].map(Math.round);
}
