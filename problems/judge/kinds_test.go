package judge_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/judgetest"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

func TestNamedInputAndOutputFiles(t *testing.T) {
	p := pairs(problems.Stdin, "copy", "copy", "print", "print")
	p.InputFile, p.OutputFile = "in.txt", "out[1].txt"
	v := judgetest.New(t).Run(t.Context(), against(p, program("python",
		"text = open('in.txt').read()\nprint(text, file=open('out[1].txt', 'w') if text == 'copy' else None)")))
	expect(t, v, "AC WA")
	contains(t, v.Cases[1].Message, "did not write the file out[1].txt")
}

func TestAnAnswerNeedsNoProgram(t *testing.T) {
	p := pairs(problems.Stdin, "", "42", "", "43")
	p.Kind = problems.SubmitAnswer
	expect(t, judgetest.New(t).Run(t.Context(), judge.Job{Problem: p, Answer: sandbox.Text("42\r\n")}), "AC WA")
}

func TestInInteractiveTestsTheFirstFaultDecides(t *testing.T) {
	const interactor = `import sys
print(open(sys.argv[1]).read(), flush=True)
reply = sys.stdin.readline().strip()
if reply == "bug": raise ValueError
if reply != "right":
    print("rejected", flush=True)
    sys.exit(43)
sys.exit(42)`
	const student = `import os
for step in input().split():
    if step == "crash": raise ValueError
    elif step == "wait": input()
    elif step == "loop":
        while True: pass
    elif step == "host": print("right" if os.path.exists("/proc/self") else "wrong", flush=True)
    else: print(step, flush=True)`
	j := judgetest.New(t)
	for steps, want := range map[string]string{
		"right": "AC", "wrong": "WA", "": "WA", "wrong wait crash": "WA", "wrong loop": "WA", "crash": "RE",
		"right crash": "RE", "wait": "TLE", "loop": "TLE", "bug wait": "SE", "host": "AC/native",
	} {
		t.Run(steps, func(t *testing.T) {
			t.Parallel()
			p := pairs(problems.Stdin, steps, "")
			p.Kind, p.Limits.Time = problems.Interactive, 200*time.Millisecond
			p.Interactor = &problems.Program{Language: "python", Files: files("", interactor), Protocol: problems.Kattis}
			expect(t, j.Run(t.Context(), against(p, program("python", student))), want)
		})
	}
}

func TestACheckersFaultIsNeverTheStudents(t *testing.T) {
	j := judgetest.New(t)
	for checker, want := range map[string]verdict.Status{
		"return stdout.trim() === stdin":                          verdict.Accepted,
		"function check() { return {score: 0.5, message: 'ok'} }": verdict.Partial,
		"throw new Error('bug')":                                  verdict.SystemError,
		"function check( {":                                       verdict.SystemError,
	} {
		p := pairs(problems.Stdin, "7", "unused")
		p.Checker = &problems.Program{Language: "javascript", Files: files("", checker)}
		if v := j.Run(t.Context(), against(p, program("python", "print(input())"))); v.Status != want || v.CompileOutput != "" {
			t.Errorf("%s: got %+v, want %s", checker, v, want)
		}
	}
}

func TestDependantsAreSkippedAndCasesComeInOrder(t *testing.T) {
	p := pairs(problems.Stdin, "1", "1", "2", "2", "3", "no")
	p.Groups = []problems.Group{{Name: "large", Needs: []string{"small"}}, {Name: "small"}}
	p.Tests[0].Group, p.Tests[1].Group, p.Tests[2].Group, p.Tests[1].Visible = "large", "small", "small", true
	job := against(p, program("python", "print(input())"))
	var heard []string
	job.Observer.Case = func(c verdict.Case) { heard = append(heard, c.Name) }
	j := judgetest.New(t)
	v := j.Run(t.Context(), job)
	if expect(t, v, "AC WA SKIPPED"); strings.Join(heard, "") != "231" || v.Cases[0].Hidden || !v.Cases[1].Hidden {
		t.Errorf("heard %q of %+v", heard, v)
	}

	job.VisibleOnly = true
	expect(t, j.Run(t.Context(), job), "AC")
}

func TestTheTestsShareACPUBudget(t *testing.T) {
	job := against(pairs(problems.Stdin, "", "", "", "", "", ""), program("python", "import time\nwhile time.process_time() < 0.1: pass"))
	job.CPUBudget = 150 * time.Millisecond
	v := judgetest.New(t).Run(t.Context(), job)
	if expect(t, v, "AC AC SKIPPED"); v.Status != verdict.TimeLimitExceeded {
		t.Errorf("%+v", v)
	}

	job = against(pairs(problems.Stdin, strings.Fields(strings.Repeat("in out ", 50))...), program("python", "pass"))
	job.CPUBudget = 150 * time.Millisecond
	job.Problem.Checker = &problems.Program{Language: "javascript", Files: files("", "for (const end = Date.now() + 100; Date.now() < end;); return true")}
	if v := judgetest.New(t).Run(t.Context(), job); v.Status != verdict.TimeLimitExceeded || v.Passed > 2 {
		t.Errorf("a slow checker is outside the budget: %s, %d passed", v.Status, v.Passed)
	}
}

func TestLargeOutputsAreCheckedWholeAndKeptShort(t *testing.T) {
	large := strings.Repeat("x", 12<<20)
	j := judgetest.New(t)
	job := program("python", "print('x' * int(input()))")
	expect(t, j.Run(t.Context(), against(pairs(problems.Stdin, "12582912", large, "12582913", large, "12582912", "x"), job)), "AC WA OLE")

	p := pairs(problems.Stdin, strings.Fields(strings.Repeat("60000 "+large[:60000]+" ", 200))...)
	kept := 0
	for _, c := range j.Run(t.Context(), against(p, job)).Cases {
		kept += len(c.Stdout)
	}
	if kept < 1<<20 || kept > 3<<20 {
		t.Errorf("the verdict keeps %d bytes of output", kept)
	}
}

func TestCalibrate(t *testing.T) {
	accepted := problems.Label{Allowed: []verdict.Status{verdict.Accepted}}
	p := pairs(problems.Stdin, "", "")
	p.Limits.Time, p.Calibration = 0, &problems.Calibration{Multiplier: 5, Resolution: time.Second}
	p.Solutions = []problems.Solution{{Path: "a.rb", Language: "rb", Label: accepted}}
	j := judgetest.New(t)
	if _, err := j.Calibrate(t.Context(), p); err == nil || !strings.Contains(err.Error(), "a.rb") {
		t.Errorf("with no solution to run: %v", err)
	}
	p.Solutions = append(p.Solutions,
		problems.Solution{Language: "python", Label: accepted, Files: files("", "import time\nwhile time.process_time() < 0.21: pass")},
		problems.Solution{Language: "python", Files: files("", "while True: pass")})
	if calibrated, err := j.Calibrate(t.Context(), p); err != nil || calibrated.Limits.Time != 2*time.Second {
		t.Errorf("got %+v, %v", calibrated, err)
	}
}
