package wasmrt_test

import (
	"context"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

func TestMain(m *testing.M) { wasmtest.Main(m) }

func program(guest, file, source string) sandbox.Spec {
	return sandbox.Spec{
		Args:   []string{guest, file},
		Files:  []sandbox.File{{Name: file, Content: sandbox.Text(source)}},
		Limits: sandbox.Limits{CPU: 20 * time.Second, Wall: 2 * time.Minute, Memory: 256 << 20, Output: 10 << 20, Disk: 8 << 20, Processes: 1},
	}
}

func python(source string) sandbox.Spec { return program("python", "main.py", source) }

func node(source string) sandbox.Spec { return program("node", "main.js", source) }

// run returns the result with both streams together.
func run(tb testing.TB, runner sandbox.Runner, spec sandbox.Spec) (sandbox.Result, string) {
	tb.Helper()
	var output strings.Builder
	spec.Stdout, spec.Stderr = &output, &output
	result, err := runner.Run(tb.Context(), spec)
	if err != nil {
		tb.Fatal(err)
	}
	return result, output.String()
}

func expect(tb testing.TB, runner sandbox.Runner, spec sandbox.Spec, want string) sandbox.Result {
	tb.Helper()
	result, output := run(tb, runner, spec)
	if !result.Succeeded() || output != want {
		tb.Fatalf("got %+v with output\n%s\nwant success with\n%s", result, output, want)
	}
	return result
}

// A live run goes on in the background, with a keyboard and a screen.
type live struct {
	t        *testing.T
	keyboard *io.PipeWriter
	idle     chan bool
	ended    chan struct{}
	result   sandbox.Result
	err      error

	mu     sync.Mutex
	screen strings.Builder
	shown  chan struct{}
}

func start(t *testing.T, runner sandbox.Runner, spec sandbox.Spec) *live {
	l := &live{t: t, idle: make(chan bool, 100), ended: make(chan struct{}), shown: make(chan struct{}, 1)}
	var reader *io.PipeReader
	reader, l.keyboard = io.Pipe()
	context.AfterFunc(t.Context(), func() { reader.Close() })
	spec.Live, spec.Stdout, spec.Stderr, spec.Terminal = reader, l, l, true
	spec.Idle = func(idle bool) { l.idle <- idle }
	go func() {
		defer close(l.ended)
		l.result, l.err = runner.Run(t.Context(), spec)
	}()
	t.Cleanup(func() { <-l.ended })
	return l
}

func (l *live) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	select {
	case l.shown <- struct{}{}:
	default:
	}
	return l.screen.Write(p)
}

func (l *live) text() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.screen.String()
}

func (l *live) await(text string) {
	l.t.Helper()
	for !strings.Contains(l.text(), text) {
		select {
		case <-l.shown:
		case <-l.ended:
			if !strings.Contains(l.text(), text) {
				l.t.Fatalf("ended with %+v, %v and output %q, before %q", l.result, l.err, l.text(), text)
			}
		}
	}
}

func (l *live) enter(line string) { _, _ = io.WriteString(l.keyboard, line+"\n") }

func (l *live) expect(want string) {
	l.t.Helper()
	if <-l.ended; l.err != nil || !l.result.Succeeded() || l.text() != want {
		l.t.Fatalf("got %+v, %v and output %q, want success and %q", l.result, l.err, l.text(), want)
	}
}
