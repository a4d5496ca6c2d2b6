package compare_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/compare"
	"github.com/tryout-judge/tryout/problems/judge/judgetest"
	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

func TestMain(m *testing.M) { languagetest.Main(m) }

const (
	quick = "print(int(input()) * 2)"
	slow  = "n = int(input())\nwaste = [str(i) for i in range(100000)]\nprint(n * 2)"
)

func doubling(style problems.Style) *problems.Problem {
	p := &problems.Problem{Limits: problems.Limits{Time: 5 * time.Second}}
	for n := 1; n <= 2; n++ {
		p.Tests = append(p.Tests, problems.Test{
			Name: fmt.Sprint(n), Style: style, Input: sandbox.Text(fmt.Sprintln(n)), Expected: sandbox.Text(fmt.Sprintln(2 * n)),
		})
	}
	return p
}

// entered takes names and sources in turn. A name that starts with "js" is of JavaScript.
func entered(p *problems.Problem, parts ...string) (solutions []compare.Solution) {
	for i := 0; i < len(parts); i += 2 {
		job := judge.Job{Language: "python", Problem: p, Files: []sandbox.File{{Content: sandbox.Text(parts[i+1])}}}
		if strings.HasPrefix(parts[i], "js") {
			job.Language = "javascript"
		}
		solutions = append(solutions, compare.Solution{Name: parts[i], Job: job})
	}
	return solutions
}

func options(micro bool) compare.Options {
	o := compare.Defaults()
	o.Micro, o.Repeats, o.Number = micro, 3, 2
	return o
}

// expect checks each placing's name and its rank or status, as in "a:SIMILAR b:WA".
func expect(t *testing.T, v verdict.Verdict, want string) []verdict.Placing {
	t.Helper()
	var got []string
	for _, s := range v.Comparison.Solutions {
		if s.Rank != "" {
			got = append(got, s.Name+":"+string(s.Rank))
		} else {
			got = append(got, s.Name+":"+string(s.Status))
		}
	}
	assert(t, strings.Join(got, " ") == want, v)
	return v.Comparison.Solutions
}

func assert(t *testing.T, ok bool, v verdict.Verdict) {
	t.Helper()
	if !ok {
		text, _ := json.Marshal(v)
		t.Fatalf("%.4000s", text)
	}
}

func TestWholeRuns(t *testing.T) {
	j, o := judgetest.New(t), options(false)
	var done, total int
	o.Progress = func(d, all int) { done, total = d, all }
	solutions := entered(doubling(problems.Stdin), "wrong", "print(2)", "slow", slow, "quick", quick, "broken", "print(")
	v := compare.Run(t.Context(), j.Run, solutions, o)
	s := expect(t, v, "quick:SIMILAR slow:MUCH_SLOWER wrong:WA broken:CE")
	assert(t, v.Status == verdict.WrongAnswer && v.Passed == 2 && v.Total == 4 && done == 10 && total == 10, v)
	assert(t, s[0].Statistics.Runs == 6 && s[0].Statistics.MemoryKB > 0 && s[1].Statistics.Work > 10*s[0].Statistics.Work, v)
	assert(t, s[2].Case.Name == "2" && s[2].Statistics == nil && s[3].CompileOutput != "" && !v.Comparison.MixedEngines, v)

	solutions[1].Reference = true
	again := compare.Run(t.Context(), j.Run, solutions[1:3], o)
	drift := float64(expect(t, again, "quick:FASTER slow:REFERENCE")[1].Statistics.Work) / float64(s[1].Statistics.Work)
	assert(t, drift > 0.999 && drift < 1.001, again)
}

func TestCallsInOneProcess(t *testing.T) {
	j := judgetest.New(t)
	for pin, engine := range map[verdict.Engine]verdict.Engine{"": verdict.Wasm, verdict.Native: verdict.Native} {
		p := doubling(problems.Stdin)
		p.Engine, p.Tests = pin, p.Tests[:1]
		v := compare.Run(t.Context(), j.Run, entered(p, "slow", strings.Replace(slow, "100000", "10000", 1), "quick", quick), options(true))
		s := expect(t, v, "quick:SIMILAR slow:MUCH_SLOWER")
		assert(t, v.Comparison.InProcess && s[0].Engine == engine && s[0].Statistics.Runs == 10, v)
		assert(t, s[0].Statistics.HeapBytes < 150_000 && s[1].Statistics.HeapBytes > 250_000, v)

		v = compare.Run(t.Context(), j.Run, entered(p,
			"descriptor", "f = open(0)\ndef keep(): return f\nassert f.read() == '1\\n'\nprint(2)",
			"buffer", "import sys\nsys.stdout.buffer.write(b'%d' % (2 * int(sys.stdin.buffer.read())))\nexit()",
		), options(true))
		assert(t, v.Passed == 2, v)
	}
}

func TestFunctionsGetFreshArgumentsAndCaches(t *testing.T) {
	cached := "import functools\n@functools.cache\ndef double(n):\n    sum(range(50000))\n    return 2 * n"
	solutions := entered(doubling(problems.Arguments), "cached", cached, "plain", "def double(n): return 2 * n")
	expect(t, compare.Run(t.Context(), judgetest.New(t).Run, solutions, options(true)), "plain:SIMILAR cached:MUCH_SLOWER")
}

func TestFailureInOneCallNamesIt(t *testing.T) {
	const counted = "import sys\nsys.calls = getattr(sys, 'calls', 0) + 1\nprint(int(input()) * 2)\n"
	o := options(true)
	o.Budget = 2 * time.Second
	solutions := entered(doubling(problems.Stdin), "hangs", counted+"while sys.calls == 2: pass", "raises", counted+"assert sys.calls < 2")
	v := compare.Run(t.Context(), judgetest.New(t).Run, solutions, o)
	s := expect(t, v, "hangs:TLE raises:RE")
	assert(t, s[0].Case.Message == "The program hung in call 2 of a loop of 2 iterations in one process.", v)
	assert(t, strings.Contains(s[1].Case.Message, "call 2") && strings.Contains(s[1].Case.Stderr, "AssertionError"), v)
}

func TestEngines(t *testing.T) {
	j, p := judgetest.New(t), doubling(problems.Stdin)
	o := options(true)
	v := compare.Run(t.Context(), j.Run, entered(p, "python", quick, "js", "console.log(2 * require('fs').readFileSync(0, 'utf8'))"), o)
	assert(t, v.Passed == 2 && v.Comparison.MixedEngines && !v.Comparison.InProcess, v)

	v = compare.Run(t.Context(), j.Run, entered(p, "plain", quick, "needs the host", "import mmap\n"+quick), o)
	s := v.Comparison.Solutions
	assert(t, v.Passed == 2 && !v.Comparison.MixedEngines && s[0].Engine == verdict.Native && s[1].Engine == verdict.Native, v)
}

func TestBudgetAndCancellation(t *testing.T) {
	j, o := judgetest.New(t), options(false)
	o.Repeats, o.Budget = compare.MaxRepeats, time.Second
	solutions := entered(doubling(problems.Stdin), "slow", slow)
	v := compare.Run(t.Context(), j.Run, solutions, o)
	s := expect(t, v, "slow:SIMILAR")[0].Statistics
	assert(t, v.Comparison.Shortened && float64(s.Runs)*s.MeanMS < 1000, v)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Budget, o.Progress = 0, func(done, _ int) {
		if done == 2 {
			cancel()
		}
	}
	v = compare.Run(ctx, j.Run, solutions, o)
	assert(t, v.Status == verdict.Cancelled && v.Comparison == nil, v)
}
