import assert from "node:assert/strict";
import test from "node:test";
import { findMarks, findMentions } from "./diagnostics";

const files = [
  { name: "main.py", content: "" },
  { name: "pkg/util.py", content: "" },
  { name: "main.cpp", content: "" },
  { name: "main.js", content: "" },
  { name: "Main.java", content: "public class Solver {}" },
];

for (const [name, text, expected] of [
  [
    "the student's innermost Python frame, beneath library frames",
    'Traceback (most recent call last):\n  File "/box/main.py", line 1, in <module>\n  File "/box/pkg/util.py", line 7, in f\n    loads(x)\n  File "/usr/lib/python3/json/main.py", line 9, in loads\nValueError: bad\n',
    ["pkg/util.py:7 error ValueError: bad"],
  ],
  [
    "gcc's errors and warnings, but not its notes or those in headers",
    "main.cpp: In function 'int main()':\nmain.cpp:2:7: warning: unused\nmain.cpp:4:1: error: expected ';'\nmain.cpp:4:1: note: here\n/usr/include/x.h:3:1: error: deep\n",
    ["main.cpp:2 warning unused", "main.cpp:4 error expected ';'"],
  ],
  [
    "a Java file that was compiled under its class's name",
    "Solver.java:3: error: cannot find symbol\n",
    ["Main.java:3 error cannot find symbol"],
  ],
  [
    "the student's innermost Java frame",
    'Exception in thread "main" java.util.NoSuchElementException: No line\n\tat java.base/java.util.Scanner.nextLine(Scanner.java:1651)\n\tat Solver.read(Solver.java:9)\n\tat Solver.main(Solver.java:4)\n',
    ["Main.java:9 error java.util.NoSuchElementException: No line"],
  ],
  [
    "a JavaScript frame",
    "TypeError: x is null\n    at f (file:///box/main.js:2:10)\n    at main.js:5:1\n",
    ["main.js:2 error TypeError: x is null"],
  ],
  [
    "Node's syntax error, whose place comes first",
    "/box/main.js:3\nlet = =\n      ^\n\nSyntaxError: Unexpected token\n    at wrapSafe (node:internal/modules/cjs/loader:1:18)\n",
    ["main.js:3 error SyntaxError: Unexpected token"],
  ],
] as const) {
  test(`marks ${name}`, () => {
    const marks = [...findMarks(text, files)].flatMap(([file, each]) =>
      each.map(({ line, severity, message }) => `${file}:${line} ${severity} ${message}`),
    );
    assert.deepEqual(marks, expected);
  });
}

test("a mention covers just the place", () => {
  const text = "    at f (main.js:2:10)";
  assert.deepEqual(findMentions(text, files), [{ file: "main.js", line: 2, column: 10, start: 10, end: 22 }]);
});
