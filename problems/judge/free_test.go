package judge_test

import (
	"context"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/judgetest"
	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// converse runs a job like a person who types the next answer whenever a prompt ends in "? ".
func converse(ctx context.Context, j *judge.Judge, job judge.Job, answers ...string) (verdict.Verdict, string) {
	typed, keyboard := io.Pipe()
	defer keyboard.Close()
	var mu sync.Mutex
	var screen strings.Builder
	job.Live, job.Terminal = typed, true
	job.Observer.Output = func(_ judge.Stream, data []byte) {
		mu.Lock()
		defer mu.Unlock()
		if screen.Write(data); strings.HasSuffix(screen.String(), "? ") && len(answers) > 0 {
			answer := answers[0]
			answers = answers[1:]
			go func() { _, _ = io.WriteString(keyboard, answer) }()
		}
	}
	return j.Run(ctx, job), screen.String()
}

const needsThreads = `
print("start")
first = input("first? ")
import threading
worker = threading.Thread(target=print, args=[first * 2])
worker.start()
worker.join()
print(input("second? "))
`

func TestAFreeRunMovesToTheHostUnnoticed(t *testing.T) {
	v, screen := converse(t.Context(), judgetest.New(t), program("python", needsThreads), "a\n", "b\n")
	expect(t, v, "OK/native")
	if want := "start\nfirst? aa\nsecond? b\n"; screen != want || v.Cases[0].Stdout != want {
		t.Errorf("saw %q, kept %q, want %q", screen, v.Cases[0].Stdout, want)
	}
}

func TestWithoutAHostAFreeRunSaysWhatItLacks(t *testing.T) {
	j := withoutNative(t)
	v, screen := converse(t.Context(), j, program("python", needsThreads), "a\n")
	expect(t, v, "RE/wasm")
	contains(t, screen, "start\nfirst? Traceback")
	contains(t, v.Message, "needs threads")

	v = j.Run(t.Context(), program("python", "print(1)\ntry: import numpy\nexcept ImportError: print(2)"))
	if expect(t, v, "OK/wasm"); v.Cases[0].Stdout != "1\n2\n" {
		t.Errorf("printed %q", v.Cases[0].Stdout)
	}
}

func TestAWaitingRunHoldsNoCoreAndCanBeCancelled(t *testing.T) {
	settings := judgetest.Settings()
	settings.Threads = 1
	j := judge.New(languagetest.Builder(t), settings)
	for _, job := range []judge.Job{program("python", "input()"), program("c", "#include <stdio.h>\nint main(void) { return getchar(); }")} {
		ctx, cancel := context.WithCancel(t.Context())
		started, ended := make(chan struct{}), make(chan verdict.Verdict)
		job.Observer.Running = func(int) { close(started) }
		go func() {
			v, _ := converse(ctx, j, job)
			ended <- v
		}()
		<-started
		patience, stop := context.WithTimeout(ctx, 30*time.Second)
		expect(t, j.Run(patience, program("python", "pass")), "OK")
		stop()
		cancel()
		if v := <-ended; v.Status != verdict.Cancelled {
			t.Errorf("%+v", v)
		}
	}
}

func TestAFreeRunKeepsItsImagesAndTheStartOfItsOutput(t *testing.T) {
	v := judgetest.New(t).Run(t.Context(), program("python",
		"main.py", "open('plot.svg', 'w').write('<svg/>')\nopen('notes.txt', 'w').write('x')\nprint('x' * 100000)", "given.png", "old"))
	expect(t, v, "OK")
	c := v.Cases[0]
	if len(c.Images) != 1 || c.Images[0].MediaType != "image/svg+xml" || string(c.Images[0].Data) != "<svg/>" {
		t.Errorf("images: %+v", c.Images)
	}
	if len(c.Stdout) != verdict.KeptBytes || !c.Truncated {
		t.Errorf("kept %d bytes, truncated: %v", len(c.Stdout), c.Truncated)
	}
}
