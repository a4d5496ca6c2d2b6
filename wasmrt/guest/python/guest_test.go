package python_test

import (
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

// The programs of testdata/libraries check themselves, since the native Python has these libraries only where the machine does.
func TestLibraries(t *testing.T) {
	runner := wasmtest.Runner(t)
	for _, program := range filesIn(t, filepath.Join("testdata", "libraries")) {
		t.Run(program.Name, func(t *testing.T) {
			program.Name = "main.py"
			if got := run(t, runner, spec(program)); got.stdout != "ok\n" || !got.Succeeded() || got.Lacks != "" {
				t.Errorf("%+v", got)
			}
		})
	}
}

func TestLacks(t *testing.T) {
	runner := wasmtest.Runner(t)
	for code, want := range map[string]string{
		"import numpy": "module numpy",
		"try: import numpy\nexcept ImportError: pass":              "module numpy",
		"import importlib; importlib.import_module('scipy.stats')": "module scipy",
		"import importlib.util; importlib.util.find_spec('numpy')": "module numpy",
		"import resource":                                                                        "module resource",
		"from multiprocessing import Pool":                                                       "module multiprocessing",
		"from concurrent.futures import ProcessPoolExecutor":                                     "module multiprocessing",
		"import threading as t; t.stack_size(1 << 26); t.Thread().start()":                       "threads",
		"import asyncio; asyncio.run(asyncio.to_thread(int))":                                    "threads",
		"import subprocess; subprocess.run(['true'])":                                            "subprocesses",
		"import socket; socket.socket()":                                                         "sockets",
		"import os; os.fork()":                                                                   "os.fork",
		"from os import system":                                                                  "os.system",
		"import signal; signal.alarm(1)":                                                         "signal.alarm",
		"import sys; sys.getsizeof(1)":                                                           "the sizes of 64-bit objects",
		"import itertools; itertools.combinations([], 2**40)":                                    "64-bit integers in C",
		"import decimal; decimal.getcontext().Emax = 10**15":                                     "64-bit integers in C",
		"import sys,functools as f;sys.setrecursionlimit(10**6);g=f.cache(lambda n:g(n+1));g(0)": "deeper recursion through C code",

		"import asyncio, logging, pickle, platform, shutil, uuid, hashlib, xml.etree.ElementTree": "",
		"import os; os.pth":          "",
		"def f(): f()\nf()":          "",
		"import math; math.exp(999)": "",
		"[][10**12]":                 "",
	} {
		if got := run(t, runner, script(code)); got.Lacks != want {
			t.Errorf("%s\nlacks %q, want %q\n%s", code, got.Lacks, want, got.stderr)
		}
	}
}

func TestRunningOutOfMemoryIsTheMemoryLimit(t *testing.T) {
	runner := wasmtest.Runner(t)
	for _, code := range []string{
		"a = []\nwhile True: a.append([0] * 1000)",
		"a = None\nwhile True: a = (a, 1.5)",
		"[0] * 10**9",
		"[0] * 10**12",
		"'x' * 10**10",
		"bytearray(10**10)",
		"list(range(10**10))",
		"import sys; sys.setrecursionlimit(10**9)\ndef f(n): return f(n + 1) + 1\nf(0)",
	} {
		program := script(code)
		program.Limits.Memory = 64 << 20
		if got := run(t, runner, program); got.Stop != sandbox.MemoryLimit {
			t.Errorf("%s\n%s with %d: %.300s", code, got.Stop, got.ExitCode, got.stderr)
		}
	}
}

func TestMemoryOfOneSizeServesAnother(t *testing.T) {
	program := script("rows = [''] * 30_000\nfor _ in range(50): rows = [row + '12345678' for row in rows]")
	program.Limits.Memory = 80 << 20
	if got := run(t, wasmtest.Runner(t), program); !got.Succeeded() {
		t.Errorf("%+v", got)
	}
}

func TestOutputBeforeATimeoutIsKept(t *testing.T) {
	runner := wasmtest.Runner(t)
	for _, terminal := range []bool{false, true} {
		program := script("import sys\nprint('line')\nsys.stdout.buffer.write(b'bytes ')\nprint('half', end='')\nwhile True: pass")
		program.Limits.CPU, program.Terminal = 100*time.Millisecond, terminal
		if got := run(t, runner, program); got.Stop != sandbox.CPULimit || got.stdout != "line\nbytes half" {
			t.Errorf("terminal %t: %+v", terminal, got)
		}
	}
}

func TestPromptArrivesBeforeTheProgramWaits(t *testing.T) {
	input, answer := io.Pipe()
	shown, output := io.Pipe()
	defer answer.Close()
	program := script("print('Hello,', input('Name? '))")
	program.Live, program.Stdout = input, output
	transcript := make(chan string)
	go func() {
		prompt := make([]byte, len("Name? "))
		_, _ = io.ReadFull(shown, prompt)
		_, _ = io.WriteString(answer, "Ada\n")
		rest, _ := io.ReadAll(shown)
		transcript <- string(prompt) + string(rest)
	}()
	got := run(t, wasmtest.Runner(t), program)
	_ = output.Close()
	if text := <-transcript; text != "Name? Hello, Ada\n" {
		t.Errorf("shown %q: %+v", text, got)
	}
}

func TestEachRunHasItsOwnRandomnessAndEnvironment(t *testing.T) {
	runner := wasmtest.Runner(t)
	program := script("import os, random; print(os.environ.get('COURSE'), random.random())")
	first := run(t, runner, program).stdout
	program.Env = []string{"COURSE=a=b"}
	second := run(t, runner, program).stdout
	if !strings.HasPrefix(first, "None 0.") || !strings.HasPrefix(second, "a=b 0.") || first[5:] == second[4:] {
		t.Errorf("first %q, second %q", first, second)
	}
}

func TestCompileExplainsSyntaxErrors(t *testing.T) {
	runner := wasmtest.Runner(t)
	for _, test := range []struct{ main, helper, want string }{
		{"x = (1,\n", "", "  File \"main.py\", line 1\n    x = (1,\n        ^\nSyntaxError: '(' was never closed\n"},
		{"", "if x:\npass\n", "  File \"helper.py\", line 2\n"},
		{"return 1\n", "", "SyntaxError: 'return' outside function\n"},
		{"x = 1\x00", "", "null bytes"},
		{"x = '\xff'", "", "can't decode byte 0xff"},
		{"x = " + strings.Repeat("-", 100_000) + "1", "", "too complex"},
	} {
		got := compile(t, runner, spec(file("main.py", test.main), file("helper.py", test.helper)))
		if got.Stop != sandbox.Exited || got.ExitCode != 1 || !strings.Contains(got.stderr, test.want) || strings.Contains(got.stderr, "tryout") {
			t.Errorf("%.30q: %+v", test.main, got)
		}
	}
}

func TestSourceAsEditorsSaveIt(t *testing.T) {
	runner := wasmtest.Runner(t)
	for _, code := range []string{"\ufeffprint('é')", "if 1:\r\n  print('é')\r\n", "# coding: latin-1\nprint('\xe9')"} {
		if got := run(t, runner, script(code)); got.stdout != "é\n" {
			t.Errorf("%q: %+v", code, got)
		}
	}
}

func TestInterpreterOptions(t *testing.T) {
	runner := wasmtest.Runner(t)
	const code = "import sys; print(__name__, sys.argv[1:])"
	for _, test := range []struct {
		args []string
		exit int
		want string
	}{
		{[]string{"-c", code, "a"}, 0, "__main__ ['a']\n"},
		{[]string{"-m", "main", "a"}, 0, "__main__ ['a']\n"},
		{[]string{"absent.py"}, 2, "python3: can't open file 'absent.py': [Errno 2] No such file or directory\n"},
		{[]string{"-Z"}, 2, "usage: python (FILE | -c CODE | -m MODULE) [ARGUMENT...]\n"},
	} {
		program := script(code)
		program.Args = append([]string{"python"}, test.args...)
		if got := run(t, runner, program); got.ExitCode != test.exit || got.stdout+got.stderr != test.want {
			t.Errorf("%q: %+v", test.args, got)
		}
	}
}
