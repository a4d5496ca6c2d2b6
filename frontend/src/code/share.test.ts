import assert from "node:assert/strict";
import test from "node:test";
import type { Snapshot } from "./program";
import { fromFragment, toFragment } from "./share";

const program = { language: "python", files: [{ name: "main.py", content: 'print("привет, 世界 😀")\n' }], stdin: "1" };

test("a program survives its link", async () => {
  const fragment = await toFragment(program);
  assert.match(fragment, /^#code=[\w-]+$/);
  assert.deepEqual(await fromFragment(fragment), program);
});

test("a link that was cut short is refused, wherever the cut is", async () => {
  const fragment = await toFragment(program);
  for (let end = 0; end < fragment.length; end++) assert.equal(await fromFragment(fragment.slice(0, end)), undefined);
});

test("a link that holds something else, or too much, is refused", async () => {
  const huge = { ...program, stdin: "a".repeat(17 << 20) };
  for (const value of [null, {}, { ...program, files: [] }, { ...program, files: [{ name: 1 }] }, huge]) {
    assert.equal(await fromFragment(await toFragment(value as Snapshot)), undefined);
  }
});
