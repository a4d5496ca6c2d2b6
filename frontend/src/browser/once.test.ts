import assert from "node:assert/strict";
import { test } from "node:test";
import { Once } from "./once";

test("however a stream is cut and restarted, each character is shown once", () => {
  let seed = 1;
  const below = (n: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
  };
  for (let round = 0; round < 500; round++) {
    const text = Array.from({ length: below(40) }, () => "ab\n"[below(3)]).join("");
    const once = new Once();
    let shown = "";
    for (const end of [below(40), below(40), text.length]) {
      once.restart();
      for (let at = 0, size = 0; at < end; at += size) {
        size = Math.min(below(6), end - at);
        shown += once.fresh(text.slice(at, at + size));
      }
    }
    assert.equal(shown, text);
  }
});

test("a line that comes out longer or shorter the second time garbles nothing", () => {
  const once = new Once();
  once.fresh("rolled 7\nGuess: ");
  once.restart();
  assert.equal(once.fresh("rolled 12\nGuess: right\n"), "right\n");
});
