import assert from "node:assert/strict";
import { test } from "node:test";
import type { Outline } from "../api/types";
import { forgetTest, type Manifest, parseManifest, regroup, testSettings, writeManifest } from "./manifest";

function outlineOf(groupsByTest: Record<string, string>): Outline {
  const tests = Object.entries(groupsByTest).map(([name, group]) => ({
    name,
    group,
    visible: false,
    input: "",
  }));
  const groups = [...new Set(Object.values(groupsByTest))].filter(Boolean);
  return { tests, groups, solutions: [], warnings: [], script_faults: [], submissions: 0 };
}

const written = (manifest: Manifest) => JSON.parse(JSON.stringify(parseManifest(writeManifest(manifest))));

test("moving a test takes it out of a pattern", () => {
  const manifest: Manifest = { group: [{ name: "small", tests: ["s*"] }] };
  regroup(manifest, outlineOf({ s1: "small", s2: "small" }), "s2", "large");
  assert.deepEqual(written(manifest).group, [
    { name: "small", tests: ["s1"] },
    { name: "large", tests: ["s2"] },
  ]);
});

test("deleting a group's last test leaves no mention of either", () => {
  const manifest: Manifest = {
    order: ["a/1"],
    group: [{ name: "a" }, { name: "b", needs: ["a"] }],
    test: [{ name: "a/1", points: 5 }],
  };
  forgetTest(manifest, outlineOf({ "a/1": "a", "b/1": "b" }), "a/1");
  assert.deepEqual(written(manifest), { group: [{ name: "b", needs: [] }] });
});

test("hiding a test wins over a later pattern that shows it", () => {
  const manifest: Manifest = { test: [{ name: "1" }, { name: "*", visible: true }] };
  testSettings(manifest, "1").visible = false;
  assert.deepEqual(written(manifest).test.at(-1), { name: "1", visible: false });
});
