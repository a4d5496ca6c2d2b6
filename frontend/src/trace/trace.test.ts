import assert from "node:assert/strict";
import { test } from "node:test";
import { Scene } from "../turtle/scene";
import { readDrawing, readTrace } from "./recording";
import { arrange, Timeline } from "./timeline";

const file = (...lines: object[]) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");

const TRACE = file(
  { event: "line", line: 1, file: "a.py", source: "x", stack: [1], objects: [{ id: 1, kind: "globals", name: "" }] },
  {
    event: "call",
    line: 2,
    stack: [1, 2],
    objects: [{ id: 3, kind: "sequence", name: "list", slots: [{ ref: 3 }] }],
    edits: [{ id: 1, at: 0, put: [{ key: "a", ref: 3 }] }],
  },
  { event: "line", line: 3, stack: [1], edits: [{ id: 3, at: 0, drop: 1, put: [{ text: "7" }] }], unknown: 1 },
  { event: "end" },
);

test("stepping over ends, whatever depth a program wrote into its trace", () => {
  const { steps } = readTrace(TRACE);
  const timeline = new Timeline(steps.map((step) => ({ ...step, omitted: -1000 })));
  assert.equal(timeline.over(0, -1), -1);
});

test("a timeline goes both ways, over calls, and round hidden code", () => {
  const { steps, truncated } = readTrace(TRACE);
  assert.ok(!truncated && !("unknown" in (steps[2] ?? {})));
  const timeline = new Timeline(steps);
  assert.deepEqual(timeline.memoryAt(3).objects.get(3)?.slots, [{ text: "7" }]);
  assert.deepEqual(timeline.memoryAt(1).objects.get(3)?.slots, [{ ref: 3 }]);
  assert.deepEqual(Object.fromEntries(arrange([1], timeline.memoryAt(1))), { 1: [3], 3: [] });
  assert.deepEqual([timeline.over(0, 1), timeline.over(2, -1), timeline.visit(3, "a.py", 3)], [2, 0, 2]);

  const own = new Timeline(steps, { file: "a.py", offset: 2, content: "mine" });
  assert.deepEqual([own.stops.length, own.stops[0]?.line, own.sources.get("a.py")], [2, 1, "mine"]);
});

test("reading stops at the first line that is amiss", () => {
  const dot = { kind: "dot", points: [1, 2] };
  for (const bad of [{ color: "url(x)" }, { text: { type: "script" } }, { points: ["1"] }, { kind: "script" }]) {
    assert.deepEqual(readDrawing(file(dot, { ...dot, ...bad }, dot)), { marks: [dot], truncated: true });
  }
  assert.equal(readDrawing(""), undefined);
  assert.equal(readTrace(TRACE.slice(0, -5)).truncated, true);
});

test("a scene joins lines, puts a fill under its outline, and moves turtles smoothly", () => {
  const line = { kind: "move" as const, color: "#000000", points: [0, 0, 10, 0], ms: 100, heading: 90, turn: 90 };
  const points = [0, 0, 1, 1, 1, 0];
  const scene = new Scene([{ kind: "look", points }, line, line, line, { kind: "polygon", points, under: 2 }]);
  assert.deepEqual(
    scene.shapes.map(({ places }) => places),
    [[1], [4], [2, 3]],
  );
  const [turtle] = scene.stateAt(scene.progressAt(150)).turtles;
  assert.deepEqual([turtle?.x, turtle?.heading], [5, 45]);
});
