import assert from "node:assert/strict";
import test from "node:test";
import { KEPT_BLOCKS, Transcript } from "./transcript";

function written(...messages: string[]): Transcript {
  const transcript = new Transcript();
  for (const message of messages) transcript.write("stdout", message);
  return transcript;
}

for (const [name, output, shown] of [
  ["CRLF is a line end", "a\r\nb\r\n", "a\nb\n"],
  ["a progress bar overwrites itself", "go\n 1%\r50%\r100%\n", "go\n100%\n"],
  ["cursor movements vanish", "a\x1b[2K\x1b[?25lb", "ab"],
  ["markup stays text", "<b>&amp;", "<b>&amp;"],
] as const) {
  test(`${name}, wherever the output is cut into messages`, () => {
    for (let cut = 0; cut <= output.length; cut++) {
      assert.equal(written(output.slice(0, cut), output.slice(cut)).text("stdout"), shown);
    }
  });
}

test("colours last until they are reset", () => {
  const spans = written("a\x1b[1;31mb", "c\x1b[0md\x1b[38;5;32me").blocks[0]?.spans;
  assert.deepEqual(
    spans?.map(({ text, colour }) => [text, colour]),
    [
      ["a", undefined],
      ["bc", 1],
      ["de", undefined],
    ],
  );
});

test("plain output survives any division into messages and blocks", () => {
  let seed = 7;
  const random = (below: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  for (let round = 0; round < 50; round++) {
    const pieces = ["\n", "line\n", "я", "😀", "x"];
    const messages = Array.from({ length: 12 }, () => (pieces[random(5)] ?? "").repeat(random(2) ? random(300) : 1));
    messages.splice(random(12), 0, "😀".repeat(random(20_000)));
    const transcript = written(...messages);
    assert.equal(transcript.text("stdout"), messages.join(""));
    for (const { spans } of transcript.blocks) assert.doesNotMatch(spans[0]?.text ?? "", /^[\udc00-\udfff]/);
  }
});

test("a flood keeps its end, within a bound", () => {
  for (const unit of ["y\n", "y"]) {
    const transcript = written(unit.repeat(3_000_000), "end");
    assert.ok(transcript.clipped);
    assert.equal(transcript.blocks.length, KEPT_BLOCKS);
    assert.ok(transcript.text("stdout").endsWith(`${unit}end`));
    assert.ok(transcript.text("stdout").length <= 1_616_000);
  }
});

test("the last 10,000 lines are kept, and the loss of an earlier one is told", () => {
  for (const count of [9_999, 10_000, 10_001, 10_099, 10_100, 10_101, 25_050]) {
    const lines = Array.from({ length: count }, (_, i) => `${String(i).padStart(78)}\n`);
    const transcript = written(lines.join(""));
    const text = transcript.text("stdout");
    assert.ok(text.endsWith(lines.slice(-10_000).join("")), `of ${count} lines`);
    assert.equal(transcript.clipped, text !== lines.join(""));
    assert.equal(transcript.clipped, count >= 10_100);
  }
});
