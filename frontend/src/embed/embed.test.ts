import assert from "node:assert/strict";
import test from "node:test";
import { dedent } from "./loader/dedent";
import { Setup } from "./setup";

test("code loses the indentation of the HTML around it, and keeps its own", () => {
  assert.equal(dedent("\n    if x:\n        y()\n\n    z()\n  "), "if x:\n    y()\n\nz()");
  assert.equal(dedent("print(1)"), "print(1)");
  assert.equal(dedent(" \n "), "");
});

test("set-up code goes before the snippet, or around it", () => {
  assert.equal(new Setup("a = 1").around("print(a)"), "a = 1\nprint(a)\n");
  assert.equal(new Setup("int main() {\n  {{code}}\n}").around("f();"), "int main() {\nf();\n\n}");
});

test("errors count lines as the reader sees them", () => {
  const setup = new Setup("one\ntwo\n{{code}}\nlast");
  const renumber = (name: string, text: string) => setup.renumber(text, [{ name, content: "a\nb" }]);
  assert.equal(renumber("main.py", 'File "main.py", line 4, in f'), 'File "main.py", line 2, in f');
  assert.equal(renumber("main.py", 'File "main.py", line 2, in f'), 'File "<set-up>", line 2, in f');
  assert.equal(renumber("main.c", "main.c:3:7: error: x"), "main.c:1:7: error: x");
  assert.equal(renumber("main.c", "main.c:6:1: error: x"), "<set-up>:6:1: error: x");
  assert.equal(renumber("main.c", "stdio.h:30:1: note"), "stdio.h:30:1: note");
});
