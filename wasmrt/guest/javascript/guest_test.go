package javascript_test

import (
	"io"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

func TestWhatOnlyNodeHasIsALack(t *testing.T) {
	runner := wasmtest.Runner(t)
	for code, want := range map[string]string{
		`require("crypto")`:                             "module crypto",
		`import "node:worker_threads"`:                  "module worker_threads",
		`try { require("lodash") } catch {}`:            "module lodash",
		`import { watch } from "fs"`:                    "watch",
		`require("fs").watch`:                           "fs.watch",
		`require("os").cpus()`:                          "os.cpus",
		`typeof Intl`:                                   "Intl",
		`new URL("https://example.org")`:                "URL",
		`"ё".localeCompare("я")`:                        "Intl",
		`(1.5).toLocaleString("de")`:                    "Intl",
		`new Date().toLocaleDateString()`:               "Intl",
		`new Date("the 3rd of Mar 2020")`:               "date",
		`(function f() { f.caller })()`:                 "caller",
		`/(a)/.test("a"); RegExp.$1`:                    "RegExp.$1",
		`/[a--b]/v`:                                     "regular expression",
		`try { JSON.parse("{") } catch (e) {e.message}`: "wording",
		`try { (function f() { f() })() } catch {}`:     "deep recursion",
	} {
		if got := run(t, runner, script(code)); !strings.Contains(got.Lacks, want) {
			t.Errorf("%s lacks %q, want %q\n%s", code, got.Lacks, want, got.stderr)
		}
	}
}

func TestAnErrorShowsOnlyTheProgram(t *testing.T) {
	runner := wasmtest.Runner(t)
	for name, test := range map[string]struct {
		spec sandbox.Spec
		want string
	}{
		"across files": {
			program(file("main.js", `[1].forEach(require("./lib"))`), file("lib.js", "module.exports = function half(n) {\n  n.trim();\n};")),
			"/box/lib.js:2\n  n.trim();\n        ^\n\nTypeError: n.trim is not a function\n    at half (/box/lib.js:2:9)\n    at /box/main.js:1:12\n",
		},
		"rejection in a module": {
			program(file("main.mjs", "await null;\nnull.x;")),
			"file:///box/main.mjs:2\nnull.x;\n    ^\n\nTypeError: Cannot read properties of null (reading 'x')\n    at file:///box/main.mjs:2:5\n",
		},
		"no Error": {script("\nthrow 'oops'"), "/box/main.js:2\nthrow 'oops'\n^\n\noops\n"},
		"in other words than V8's": {
			script("for (const x of 5);"),
			"/box/main.js:1\nfor (const x of 5);\n",
		},
	} {
		got := run(t, runner, test.spec)
		if !strings.HasPrefix(got.stderr, test.want) || strings.Contains(got.stderr, "node:") || got.ExitCode != 1 || got.Lacks != "" {
			t.Errorf("%s: exit code %d, lacks %q, stderr:\n%s\nwant:\n%s", name, got.ExitCode, got.Lacks, got.stderr, test.want)
		}
	}
}

func TestCompileChecksEveryFileAndRunsNone(t *testing.T) {
	runner := wasmtest.Runner(t)
	for _, test := range []struct{ name, code, want string }{
		{"ok.js", "#!/usr/bin/env node\r\nconsole.log(1);\r\nreturn", ""},
		{"ok.js", "\ufeffimport x from './absent.js'; await x", ""},
		{"notes.txt", "not code (", ""},
		{"bad.js", "let a = 1;\nlet b = ;", "/box/bad.js:2\nlet b = ;\n        ^\n\nSyntaxError: Unexpected token ';'"},
		{"bad.js", "let b = ;", "/box/bad.js:1\nlet b = ;\n        ^\n"},
		{"bad.js", "import fs from 'fs';\n\nlet b = ;", "/box/bad.js:3\n"},
		{"bad.js", "function f() {\n  g();\n", "/box/bad.js:2\n  g();\n      ^\n\nSyntaxError: Unexpected end of input"},
		{"bad.cjs", "import fs from 'fs';", "/box/bad.cjs:1\n"},
		{"bad.mjs", "return", "/box/bad.mjs:1\n"},
	} {
		spec := program(file("main.js", "console.log(1)"), file(test.name, test.code))
		spec.Args = []string{"node", "--compile", "main.js", test.name}
		got := run(t, runner, spec)
		if got.Succeeded() != (test.want == "") || !strings.HasPrefix(got.stderr, test.want) || got.stdout+got.Lacks != "" {
			t.Errorf("%q: %+v\nwant %q", test.code, got, test.want)
		}
	}
}

func TestRecursionGoesAsDeepAsOnNode(t *testing.T) {
	runner := wasmtest.Runner(t)
	for code, depth := range map[string]string{
		`function f() { depth++; f() }`:                                   "12000",
		`function f() { depth++; [0].forEach(() => f()) }`:                "3000",
		`function f() { depth++; new f() }`:                               "9000",
		`const o = { get x() { depth++; return o.x } }, f = () => o.x`:    "9000",
		`function* g() { depth++; yield* g() }; const f = () => [...g()]`: "5000",
	} {
		got := run(t, runner, script("let depth = 0;"+code+"; try { f() } catch (e) { console.log(String(e), depth >= "+depth+" || depth) }"))
		if want := "RangeError: Maximum call stack size exceeded true\n"; got.stdout != want {
			t.Errorf("%s: %+v", code, got)
		}
	}
}

func TestRunningOutOfMemoryIsTheLimit(t *testing.T) {
	runner := wasmtest.Runner(t)
	for _, code := range []string{
		`const a = []; for (;;) a.push({ a })`,
		`const a = []; for (;;) try { a.push(new Array(1e5).fill(0)) } catch {}`,
		`new Float64Array(2.6e8).fill(1)`,
	} {
		spec := script(`console.log("start");` + code)
		spec.Limits.Memory = 32 << 20
		if got := run(t, runner, spec); got.Stop != sandbox.MemoryLimit || got.stdout != "start\n" {
			t.Errorf("%s: %+v", code, got)
		}
	}
}

func TestCyclesAreCollected(t *testing.T) {
	spec := script(`for (let i = 0; i < 1e5; i++) { const a = { pad: new Uint8Array(1000) }; a.self = a }`)
	spec.Limits.Memory = 32 << 20
	if got := run(t, wasmtest.Runner(t), spec); !got.Succeeded() {
		t.Errorf("%+v", got)
	}
}

func TestOutputSurvivesATimeout(t *testing.T) {
	spec := script(`console.log("before"); for (;;);`)
	spec.Limits.CPU = 100 * time.Millisecond
	if got := run(t, wasmtest.Runner(t), spec); got.Stop != sandbox.CPULimit || got.stdout != "before\n" {
		t.Errorf("%+v", got)
	}
}

func TestEachRunIsFresh(t *testing.T) {
	runner := wasmtest.Runner(t)
	spec := script(`console.log(process.env.WHO, globalThis.left, Math.abs(Date.now() - process.argv[2]) < 6e5); left = 1; console.error(Math.random())`)
	spec.Args = append(spec.Args, strconv.FormatInt(time.Now().UnixMilli(), 10))
	var numbers []string
	for _, who := range []string{"a=1", "b"} {
		spec.Env = []string{"WHO=" + who}
		got := run(t, runner, spec)
		if got.stdout != who+" undefined true\n" {
			t.Errorf("%+v", got)
		}
		numbers = append(numbers, got.stderr)
	}
	if numbers[0] == numbers[1] {
		t.Errorf("Math.random gave %s twice", numbers[0])
	}
}

func TestADialogueEndsWithStdinStillOpen(t *testing.T) {
	spec := script(`const rl = require("readline").createInterface(process.stdin, process.stdout);
		setTimeout(() => console.log("hurry"), 5);
		rl.question("Name? ", (name) => rl.question("Age? ", (age) => { console.log(name, +age + 1); rl.close() }))`)
	typed, keyboard := io.Pipe()
	screen, printed := io.Pipe()
	defer keyboard.Close()
	spec.Live, spec.Stdout, spec.Terminal = typed, printed, true
	runner := wasmtest.Runner(t)
	go func() {
		_, err := runner.Run(t.Context(), spec)
		printed.CloseWithError(err)
	}()
	for _, step := range [][2]string{{"Name? hurry\n", "Аня\r\n"}, {"Age? ", "20\n"}} {
		shown := make([]byte, len(step[0]))
		if _, err := io.ReadFull(screen, shown); err != nil || string(shown) != step[0] {
			t.Fatalf("shown %q (%v), want %q", shown, err, step[0])
		}
		if _, err := io.WriteString(keyboard, step[1]); err != nil {
			t.Fatal(err)
		}
	}
	if rest, err := io.ReadAll(screen); err != nil || string(rest) != "Аня 21\n" {
		t.Errorf("then %q (%v)", rest, err)
	}
}
