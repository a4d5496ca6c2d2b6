import assert from "node:assert/strict";
import { test } from "node:test";
import { MANIFEST, parseManifest } from "./manifest";
import { merge } from "./merge";

test("changes to different lines are joined, and changes to the same or adjacent lines are not", () => {
  const base = "a\nb\nc\nd\ne";
  const cases: [string | null, string | null, string | null | undefined][] = [
    ["A\nb\nc\nd\ne", "a\nb\nc\nd\nE\nF", "A\nb\nc\nd\nE\nF"],
    ["a\nc\nd\ne", "a\nb\nc\nd\nx\ne", "a\nc\nd\nx\ne"],
    ["a\nB\nc\nd\ne", "a\nβ\nc\nd\ne", undefined],
    ["a\nB\nc\nd\ne", "a\nb\nC\nd\ne", undefined],
    [`${base}\nx`, `${base}\ny`, undefined],
    [null, base, null],
    [null, "changed", undefined],
    ["same", "same", "same"],
  ];
  for (const [mine, theirs, want] of cases) {
    assert.equal(merge("f", base, mine, theirs), want);
    assert.equal(merge("f", base, theirs, mine), want);
  }
  assert.equal(merge("f", null, "mine", "theirs"), undefined);
});

test("settings are joined key by key, however they are written", () => {
  const [base, mine] = ["title = 'A'", 'title = "A"\n[limits]\ntime_ms = 5'];
  const merged = merge(MANIFEST, base, mine, "title = 'B'\nlimits.memory_mb = 64");
  assert.equal(JSON.stringify(parseManifest(merged ?? "")), '{"title":"B","limits":{"memory_mb":64,"time_ms":5}}');
  assert.equal(merge(MANIFEST, base, mine, "title = 'A'\nlimits.time_ms = 6"), undefined);
});
