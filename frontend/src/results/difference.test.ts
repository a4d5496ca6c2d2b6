import assert from "node:assert/strict";
import test from "node:test";
import { compare, type Line } from "./difference";

function sketch(expected: string, actual: string): string[] {
  const side = (line?: Line) => (line ? `${line.parts[0]}[${line.parts[1]}]${line.parts[2]}` : "-");
  return compare(expected, actual).rows.flatMap((row) =>
    row.kind === "changed" ? `${side(row.expected)}|${side(row.actual)}` : [],
  );
}

for (const [name, expected, actual, changed] of [
  ["a doubled space", "1 2\n", "1  2\n", ["1 []2\n|1 [ ]2\n"]],
  ["a missing line, without shifting the rest", "a\nb\nc\n", "a\nc\n", ["[b\n]|-"]],
  ["the real difference among forgiven ones", "a\nb\n", "a \r\nc\r\n\r\n", ["[b]\n|[c]\n"]],
  ["a line end when nothing else differs", "a\n", "a\r\n", ["a[]\n|a[\r]\n"]],
  ["a missing last line end", "a\n", "a", ["a[\n]|a[]"]],
  ["whole characters", "😀\n", "😁\n", ["[😀]\n|[😁]\n"]],
  ["no output at all", "1\n", "", ["[1\n]|-"]],
] as const) {
  test(`shows ${name}`, () => assert.deepEqual(sketch(expected, actual), changed));
}

test("names the first character that differs", () => {
  assert.deepEqual(compare("ok\nYES\n", "ok\nYЕS\n").first, { line: 2, column: 2, expected: "E", actual: "Е" });
  assert.equal(compare("a\n", "a\n").first, undefined);
});

test("finds one wrong line among thousands, and bounds the rows when all are wrong", () => {
  const numbers = (count: number, map: (n: number) => number) =>
    Array.from({ length: count }, (_, n) => `${map(n)}\n`).join("");
  const expected = numbers(10_000, (n) => n);
  assert.deepEqual(
    sketch(
      expected,
      numbers(10_000, (n) => (n === 7000 ? 1 : n)),
    ),
    ["[7000]\n|[1]\n"],
  );
  assert.equal(
    compare(
      expected,
      numbers(9_000, (n) => -n - 1),
    ).rows.length,
    201,
  );
});

test("short outputs are shown whole and in order", () => {
  let seed = 3;
  const random = (below: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const text = () => Array.from({ length: random(5) }, () => `${"abc"[random(3)]}\n`).join("");
  for (let round = 0; round < 500; round++) {
    const texts = { expected: text(), actual: text() };
    const { rows } = compare(texts.expected, texts.actual);
    if (rows.some(({ kind }) => kind === "folded")) continue;
    for (const side of ["expected", "actual"] as const) {
      const shown = rows.map((row) => (row.kind === "folded" ? "" : (row[side]?.parts.join("") ?? "")));
      assert.equal(shown.join(""), texts[side]);
    }
  }
});
