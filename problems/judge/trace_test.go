package judge_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/judgetest"
	"github.com/tryout-judge/tryout/problems/judge/recording"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// toHost moves a run to the host's Python without adding a line.
const toHost = "import mmap; "

func traced(job judge.Job) judge.Job {
	job.Trace = &judge.Tracing{}
	return job
}

// story gives a line for each step: its event, its line, and its innermost variables.
func story(t *testing.T, v verdict.Verdict) (lines []string, state *recording.State) {
	t.Helper()
	if v.Trace == nil || len(v.Trace.Steps) == 0 {
		t.Fatalf("no trace in %+v", v)
	}
	state = new(recording.State)
	for _, step := range v.Trace.Steps {
		state.Advance(step)
		line := fmt.Sprint(step.Event, " ", step.Line)
		for _, slot := range state.Object(state.Stack[len(state.Stack)-1]).Slots {
			line += fmt.Sprintf(" %s=%s", slot.Key, state.Value(slot, 2000))
		}
		lines = append(lines, strings.TrimSpace(line+" "+step.Error))
	}
	return lines, state
}

func console(v verdict.Verdict) (text string) {
	for _, step := range v.Trace.Steps {
		for _, printed := range step.Console {
			text += printed.Stream + ":" + printed.Text
		}
	}
	return text
}

func TestBothEnginesTellTheSameStory(t *testing.T) {
	t.Parallel()
	const source = "a = b = [int(input('n? '))]\ndef f(n):\n    return n and n + f(n - 1)\nb.append(f(1))\ndel f\nprint(a)\na[2]\n"
	const f = " f=function f(n)"
	want := []string{
		"line 1", "line 2 a=[7] b=[7]", "line 4 a=[7] b=[7]" + f,
		"call 2 n=1", "line 3 n=1", "call 2 n=0", "line 3 n=0", "return 3 n=0 return=0", "return 3 n=1 return=1",
		"line 5 a=[7, 1] b=[7, 1]" + f, "line 6 a=[7, 1] b=[7, 1]", "line 7 a=[7, 1] b=[7, 1]",
		"exception 7 a=[7, 1] b=[7, 1] IndexError: list index out of range", "end 0 a=[7, 1] b=[7, 1] IndexError: list index out of range",
	}
	for engine, start := range map[string]string{"wasm": "", "native": toHost} {
		job := traced(program("python", start+source))
		job.Stdin = sandbox.Text("7\n")
		v := judgetest.New(t).Run(t.Context(), job)
		expect(t, v, "RE/"+engine)
		got, last := story(t, v)
		if !slices.Equal(got, want) || v.Trace.Truncated {
			t.Errorf("%s:\n%s", engine, strings.Join(got, "\n"))
		}
		if names := last.Object(last.Stack[0]).Slots; names[0].Ref != names[1].Ref {
			t.Errorf("%s: a and b are different objects: %+v", engine, names)
		}
		contains(t, console(v), "stdout:n? stdin:7\nstdout:[7, 1]\nstderr:Traceback (most recent call last):\n  File \"main.py\", line 7")
	}
}

func TestTracingChangesNothing(t *testing.T) {
	t.Parallel()
	for name, source := range map[string]string{
		"hooks": `
import collections
def loud(name):
    def hook(*args):
        print(name)
        return {"__len__": 0, "__hash__": 1, "__iter__": iter([])}.get(name, "")
    return hook
hooks = {name: loud(name) for name in "__repr__ __str__ __len__ __iter__ __hash__ __eq__ __getattribute__ __getitem__".split()}
Meta = type("Meta", (type,), {name: hooks[name] for name in ("__repr__", "__eq__", "__hash__")})
made = [Meta("C", (base,), {**hooks, "size": property(loud("size"))})() for base in (object, list, dict, set, tuple, str, int, Exception)]
ordered = collections.OrderedDict({made[0]: 1})
try:
    raise type(made[-1])(made[0])
except Exception:
    print("done")`,
		"finalizers": `
import sys
class Noisy:
    def __del__(self):
        print("gone")
def f():
    kept = [Noisy()]
    return 1
print(f())
x = Noisy()
x = None; print("after")`,
		"generator": `
def lines():
    try:
        yield 1
    finally:
        print("closed")
def first():
    started = lines()
    return next(started)
print(first())`,
		"surroundings": `
import sys, os
print(__name__, sys.argv, __file__, sys.path[0], sys.getrecursionlimit(), sys.stdout.encoding, "TRYOUT_UNTRACED" in os.environ)
sys.stdout.buffer.write("é\n".encode())
sys.exit(3)`,
		"recursion": `
def depth(n):
    try:
        return depth(n + 1)
    except RecursionError as error:
        return n, str(error)
import sys
sys.setrecursionlimit(100)
print(depth(1))`,
		"end of input": "input('?')",
	} {
		j := judgetest.New(t)
		plain, v := j.Run(t.Context(), program("python", source)).Cases[0], j.Run(t.Context(), traced(program("python", source)))
		if c := v.Cases[0]; c.Stdout != plain.Stdout || c.Stderr != plain.Stderr || c.ExitCode != plain.ExitCode || c.Stdout == "" || v.Trace.Truncated {
			t.Errorf("%s: traced %+v\nplain %+v", name, c, plain)
		}
	}
}

func TestValuesAreShownWithinBounds(t *testing.T) {
	t.Parallel()
	cases := [][2]string{
		{"2 ** 70", "1180591620717411303424"},
		{"10 ** 5000", "<int of 16610 bits>"},
		{"[float('nan'), None, b'x', range(3), (), (1,)]", "[nan, None, b'x', range(0, 3), (), (1,)]"},
		{"'я' * 300", "'" + strings.Repeat("я", 200) + "'…"},
		{"[0] * 10 ** 6", "[" + strings.Repeat("0, ", 100) + "…]"},
		{"[]; x.append(x)", "[[...]]"},
		{"{(1, 2): {3}}", "{(1, 2): {3}}"},
		{"collections.OrderedDict(a=1, b=2); x.move_to_end('a')", "OrderedDict('b': 2, 'a': 1)"},
		{"collections.namedtuple('P', 'x y')(1, 2)", "P(x=1, y=2)"},
		{"type('S', (), {'__slots__': ('a', 'b')})(); x.b = 1", "S(b=1)"},
		{"enum.Enum('Suit', 'HEARTS').HEARTS", "Suit.HEARTS"},
		{"fractions.Fraction(1, 3)", "Fraction(1, 3)"},
		{"(lambda n: lambda: n)(4)", "function <lambda>() {n=4}"},
	}
	source := "import collections, enum, fractions\nfrom turtle import *; from random import *; from typing import List; from datetime import date\n"
	for _, c := range cases {
		source += "x = " + c[0] + "\n"
	}
	source += "x = None\nfor _ in range(300): x = [x]\n"
	lines, _ := story(t, judgetest.New(t).Run(t.Context(), traced(program("python", source))))
	for i, c := range cases {
		if want := fmt.Sprintf("line %d x=%s", i+4, c[1]); !slices.Contains(lines, want) {
			t.Errorf("no step is %.300s", want)
		}
	}
	contains(t, lines[len(lines)-1], "x="+strings.Repeat("[", 200)+"list …]")
}

// The program prints its data after each random change, and the trace's edits must add up to the same.
func TestEditsAddUpToTheProgramsData(t *testing.T) {
	t.Parallel()
	v := judgetest.New(t).Run(t.Context(), traced(program("python", `
import random
random.seed(1)
data = [[1, 2, 3], [], {}]
for change in random.choices([
    "a.append(n)", "a[:1] = []", "a.insert(n, n)", "a.reverse()", "a.sort()", "a[n:n + 1] = [-n]", "del a[n:n + 2]", "a.extend(a[:3])",
    "d[n] = a", "d.pop(n, 0)", "d[n] = str(n)", "data[:2] = data[1::-1]", "data[1] = a[:]", "data[1] = a",
], k=600):
    exec(change + "; del a[9:]", {"data": data, "a": data[0], "d": data[2], "n": random.randrange(6)})
    print(data)
`)))
	expect(t, v, "OK")
	var state recording.State
	compared := 0
	for _, step := range v.Trace.Steps {
		if state.Advance(step); len(step.Console) == 0 {
			continue
		}
		got, want := state.Value(state.Object(state.Stack[0]).Slots[0], 1<<20), strings.TrimSpace(step.Console[0].Text)
		if got != want {
			t.Fatalf("the trace has %s\nand the program %s", got, want)
		}
		compared++
	}
	if compared != 600 {
		t.Errorf("compared %d steps", compared)
	}
}

func TestAnEndlessProgramIsCut(t *testing.T) {
	t.Parallel()
	v := judgetest.New(t).Run(t.Context(), traced(program("python", "row = list(range(90))\nwhile True:\n    row[7] += 1")))
	expect(t, v, "OK")
	wire, _ := json.Marshal(v.Trace)
	if steps := len(v.Trace.Steps); !v.Trace.Truncated || steps != 20_000 || len(wire) > 70*steps {
		t.Errorf("%d steps in %d bytes, truncated: %v", steps, len(wire), v.Trace.Truncated)
	}
}

func TestALongQueueSlidesInSmallSteps(t *testing.T) {
	t.Parallel()
	v := judgetest.New(t).Run(t.Context(), traced(program("python", `
import collections
queue = collections.deque(range(500))
for turn in [1] * 20 + [-1] * 27: queue.rotate(turn)
print(hasattr(type("Empty", (), {"__getattr__": lambda self, name: self.__dict__.missing})(), "x"))`)))
	lines, _ := story(t, v)
	contains(t, lines[len(lines)-1], "end 0 queue=deque(7, 8, 9, ")
	if wire, _ := json.Marshal(v.Trace); len(wire) > 12_000 || !strings.HasSuffix(lines[len(lines)-1], "106, …) turn=-1") {
		t.Errorf("%d bytes, ending with %s", len(wire), lines[len(lines)-1])
	}
}

func TestEndlessRecursionIsFollowedToItsError(t *testing.T) {
	t.Parallel()
	v := judgetest.New(t).Run(t.Context(), traced(program("python", "def f(n):\n    f(n + 1)\nf(0)")))
	expect(t, v, "RE")
	lines, _ := story(t, v)
	contains(t, strings.Join(lines[len(lines)-4:], "\n"), "exception 2 n=0 RecursionError: maximum recursion depth exceeded\nexception 3")
	if deep := v.Trace.Steps[1900]; deep.Omitted < 900 || strings.Contains(v.Cases[0].Stderr, "tryout") {
		t.Errorf("%+v\n%s", deep, v.Cases[0].Stderr)
	}
}

func TestAVisibleTestIsTraced(t *testing.T) {
	t.Parallel()
	j := judgetest.New(t)
	p := pairs(problems.Function, "print(double(1))", "2", "print(double(2))", "4", "print(double(3))", "6")
	p.Tests[0].Visible, p.Tests[1].Visible = true, true
	p.Supplied = []problems.Supplied{{File: files("given.py", "def same(n):\n    return n  # secret")[0]}}
	for engine, start := range map[string]string{"wasm": "", "native": toHost} {
		job := against(p, program("python", start+"from given import same\ndef double(n):\n    return same(n) + 1"))
		job.Trace = &judge.Tracing{Test: "2"}
		v := j.Run(t.Context(), job)
		expect(t, v, "WA/"+engine)
		lines, _ := story(t, v)
		contains(t, strings.Join(lines, "\n"), "call 2 n=2\nline 3 n=2\nreturn 3 n=2 return=3\nend")
		wire, _ := json.Marshal(v.Trace)
		contains(t, string(wire), `"source":"print(double(2))"`)
		if strings.Contains(string(wire), "secret") || v.Cases[0].Expected != "4" {
			t.Errorf("%s: %s\n%+v", engine, wire, v.Cases[0])
		}
	}

	for want, job := range map[string]judge.Job{
		judge.TestNotFound: against(p, program("python", "pass")),
		judge.NotTraceable: program("javascript", "1"),
	} {
		job.Trace = &judge.Tracing{Test: "3"}
		if refusal, _ := errors.AsType[*judge.Refusal](j.Check(job)); refusal == nil || refusal.Code != want {
			t.Errorf("want %s, got %v", want, refusal)
		}
	}
}

func TestADrawingOutlivesItsProgram(t *testing.T) {
	t.Parallel()
	const draw = "import turtle; turtle.color('light blue'); turtle.left(90); turtle.forward(50)\n"
	j := judgetest.New(t)
	check := func(c verdict.Case) {
		t.Helper()
		if c.Drawing == nil {
			t.Fatalf("no drawing in %+v", c)
		}
		if m := c.Drawing.Marks[len(c.Drawing.Marks)-1]; m.Color != "#add8e6" || !slices.Equal(m.Points, []float64{0, 0, 0, -50}) {
			t.Errorf("%s on %s ends with %+v", c.Status, c.Engine, m)
		}
	}
	for want, source := range map[string]string{
		"OK/wasm": draw, "RE/wasm": draw + "1 / 0", "TLE/wasm": draw + "while True: pass",
		"OK/native": draw + toHost, "TLE/native": toHost + draw + "while True: pass",
	} {
		job := program("python", source)
		job.Limits.Time = 700 * time.Millisecond
		v := j.Run(t.Context(), job)
		expect(t, v, want)
		check(v.Cases[0])
	}

	p := pairs(problems.Stdin, "", "(0.00,50.00)", "", "(0.00,50.00)")
	p.Tests[0].Visible = true
	for _, p.Engine = range []verdict.Engine{verdict.Wasm, verdict.Native} {
		v := j.Run(t.Context(), against(p, program("python", draw+"print(turtle.pos())")))
		expect(t, v, fmt.Sprintf("AC/%s AC/%[1]s", p.Engine))
		if check(v.Cases[0]); v.Cases[1].Drawing != nil {
			t.Error("a hidden test has a drawing")
		}
	}
}

func TestTurtleBehavesAsPythonsOwn(t *testing.T) {
	t.Parallel()
	source, err := sandbox.FromFS(os.DirFS("testdata"), "turtle_course.py")
	if err != nil {
		t.Fatal(err)
	}
	v := judgetest.New(t).Run(t.Context(), judge.Job{Language: "python", Files: []sandbox.File{{Content: source}}, Stdin: sandbox.Text("x\n9\n3\n")})
	expect(t, v, "OK/wasm")
	if c := v.Cases[0]; c.Stderr != "turtle: onkey() is not supported here: the drawing takes no keys or clicks.\n" || !c.Drawing.Truncated {
		t.Errorf("%q, truncated: %v", c.Stderr, c.Drawing.Truncated)
	}
}
