package judge_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/judgetest"
	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// twoFaced does what the first word of its input says in the guest, and the second on the host.
const twoFaced = `
import os, time
order = input().split()[os.path.exists("/proc/self")]
if order == "thread":
    import threading
    threading.Thread(target=int).start()
if order == "raise": raise ValueError
if order == "grow": grown = [bytearray(1 << 20) for _ in range(1 << 11)]
if order == "babble": print("babble")
while order == "loop": pass
while order == "slow" and time.process_time() < 0.4: pass
print("no" if order == "wrong" else "yes")
`

func orders(list ...string) *problems.Problem {
	var texts []string
	for _, order := range list {
		texts = append(texts, order, "yes")
	}
	p := pairs(problems.Stdin, texts...)
	p.Limits.Time, p.Limits.Memory = 250*time.Millisecond, 64<<20
	return p
}

func TestTheHostGivesASecondOpinion(t *testing.T) {
	builder := languagetest.Builder(t)
	for _, tc := range []struct{ name, tests, want string }{
		{"never after a pass", "right wrong", "AC/wasm"},
		{"on every timeout", "wrong wrong,loop right,loop loop", "WA/wasm AC/native TLE/native"},
		{"on every lack", "wrong wrong,thread thread,thread wrong", "WA/wasm AC/native WA/native"},
		{"on every want of memory", "wrong wrong,grow right", "WA/wasm AC/native"},
		{"on the first other failure alone", "right right,wrong wrong,wrong right", "AC/wasm WA/wasm WA/wasm"},
		{"on all once they disagree", "wrong right,raise right,wrong wrong,wrong right", "AC/native AC/native WA/wasm AC/native"},
		{"a heavy program may still pass as a guest", "loop right,right right,right right,right wrong,right raise", "AC/native AC AC AC/wasm AC/wasm"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			for _, threads := range []int{1, 4} {
				settings := judgetest.Settings()
				settings.Threads = threads
				job := against(orders(strings.Split(tc.tests, ",")...), program("python", twoFaced))
				expect(t, judge.New(builder, settings).Run(t.Context(), job), tc.want)
			}
		})
	}
}

func TestAloneTheGuestGetsMoreTime(t *testing.T) {
	v := withoutNative(t).Run(t.Context(), against(orders("slow", "thread", "loop"), program("python", twoFaced)))
	expect(t, v, "AC/wasm RE/wasm TLE/wasm")
	contains(t, v.Message, "time limit was multiplied by")
	contains(t, v.Cases[1].Message, "needs threads")
	contains(t, v.Cases[1].Message, "the sandbox is off")
}

func TestAProblemMayPinEitherEngine(t *testing.T) {
	j := judgetest.New(t)
	for engine, want := range map[verdict.Engine]string{verdict.Wasm: "WA/wasm AC/wasm", verdict.Native: "AC/native WA/native"} {
		p := orders("wrong right", "slow wrong")
		p.Engine = engine
		expect(t, j.Run(t.Context(), against(p, program("python", twoFaced))), want)
	}
}

func TestAnOlderHostThatRaisesDoesNotDecide(t *testing.T) {
	j := judgetest.New(t)
	python, _ := j.Builder().Catalog().Find("python")
	host, err := j.Builder().Interpreter(python)
	if err != nil {
		t.Fatal(err)
	}
	wantRaise, wantSyntax := "RE/native", "AC/native"
	if host.Older {
		wantRaise, wantSyntax = "AC/wasm", "AC/wasm"
	}
	expect(t, j.Run(t.Context(), against(orders("slow raise"), program("python", twoFaced))), wantRaise)
	newSyntax := "type Defaulted[T = int] = T\n" + twoFaced
	expect(t, j.Run(t.Context(), against(orders("slow right"), program("python", newSyntax))), wantSyntax)
}

func TestTheHostIsAskedWhenOnlyTheGuestsOutputBreaksTheChecker(t *testing.T) {
	p := orders("babble right", "babble babble")
	p.Checker = &problems.Program{Language: "javascript", Files: files("", "if (stdout.trim() !== 'yes') throw new Error('bug'); return true")}
	expect(t, judgetest.New(t).Run(t.Context(), against(p, program("python", twoFaced))), "AC/native SE/wasm")
}

func TestATimeoutOnTheHostKeepsWhatWasPrinted(t *testing.T) {
	p := orders("")
	p.Engine = verdict.Native
	v := judgetest.New(t).Run(t.Context(), against(p, program("python", "print('so far')\nwhile True: pass")))
	expect(t, v, "TLE/native")
	contains(t, v.Cases[0].Stdout, "so far")
}

func TestWebAssemblyNeverFailsAnInteractor(t *testing.T) {
	const interactor = `import os, sys, threading, time
order = open(sys.argv[1]).read()
if order == "thread": threading.Thread(target=int).start()
end = time.monotonic() + 2
while order == "slow" and not os.path.exists("/proc/self") and time.monotonic() < end: pass
print("ping", flush=True)
sys.exit(42 if input() == "ping" else 43)`
	p := orders("thread", "slow")
	p.Kind = problems.Interactive
	p.Interactor = &problems.Program{Language: "python", Files: files("", interactor), Protocol: problems.Kattis}
	job := against(p, program("python", "print(input())"))
	expect(t, judgetest.New(t).Run(t.Context(), job), "AC/wasm AC/wasm")
	expect(t, withoutNative(t).Run(t.Context(), job), "SE AC/wasm")
}
