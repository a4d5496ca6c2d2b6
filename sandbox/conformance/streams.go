package conformance

import (
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/tryout-judge/tryout/sandbox"
)

func streamScenarios() []scenario {
	return []scenario{
		{"stdin is a regular file", regularStdin},
		{"stdin by name", stdinByName},
		{"large input and output", largeStreams},
		{"a prompt before live input", prompt},
		{"live input byte for byte", func(s suite) { liveBytes(s, false) }},
		{"typed input byte for byte", func(s suite) { liveBytes(s, true) }},
		{"live input that is never read", unreadInput},
		{"idle while waiting for input", idleForInput},
		{"idle while asleep", idleAsleep},
		{"a blocked writer", blockedWriter},
		{"a failed writer", failedWriter},
	}
}

func regularStdin(s suite) {
	spec := s.program.Spec("stat")
	s.wantOutput(s.run(spec), "regular 0\n")
	spec.Stdin = sandbox.Text(strings.Repeat("x", 100_000))
	s.wantOutput(s.run(spec), "regular 100000\n")
}

func stdinByName(s suite) {
	spec := s.program.Spec("read", "/dev/stdin")
	spec.Stdin = sandbox.Text("by name\n")
	s.wantOutput(s.run(spec), "by name\n")
}

func largeStreams(s suite) {
	var text strings.Builder
	for i := 0; text.Len() < 3*mebibyte; i++ {
		text.WriteString(strconv.Itoa(i) + "\n")
	}
	spec := s.program.Spec("cat")
	spec.Stdin = sandbox.Text(text.String())
	s.wantOutput(s.run(spec), text.String())
}

// live gives the spec a stream of input that ends with the test.
func (s suite) live(spec *sandbox.Spec) *io.PipeWriter {
	reader, keyboard := io.Pipe()
	spec.Live = reader
	context.AfterFunc(s.Context(), func() { _ = reader.Close() })
	return keyboard
}

func prompt(s suite) {
	spec, screen := s.program.Spec("greet"), newScreen()
	spec.Stdout, spec.Terminal = screen, true
	keyboard := s.live(&spec)
	wait := s.start(s.Context(), spec)
	screen.await(s, "Name: ")
	_, _ = io.WriteString(keyboard, "Ada\n")
	got := wait()
	got.stdout = screen.String()
	s.wantOutput(got, "Name: Hello, Ada\n")
}

// liveBytes sends a long line and all that a terminal might echo, translate or act on, with no final line end.
func liveBytes(s suite, terminal bool) {
	text := strings.Repeat("long ", 20_000) + "\n\x03\x04\x04\x00\x11\x13\x15\x16\x17\x1a\x1c\x7f\b\r\n\n\tпривет"
	spec := s.program.Spec("cat")
	spec.Live, spec.Terminal = strings.NewReader(text), terminal
	s.wantOutput(s.run(spec), text)
}

func unreadInput(s suite) {
	spec := s.program.Spec("exit")
	s.live(&spec)
	s.wantStop(s.start(s.Context(), spec)(), sandbox.Exited)
}

// watchIdleness reports the calls of Idle, and checks that they alternate.
func (s suite) watchIdleness(spec *sandbox.Spec) <-chan bool {
	calls, last := make(chan bool, 1024), false
	spec.Idle = func(idle bool) {
		if idle == last {
			s.Errorf("Idle(%t) came out of turn", idle)
		}
		last = idle
		calls <- idle
	}
	return calls
}

func idleForInput(s suite) {
	ctx, cancel := context.WithCancel(s.Context())
	defer cancel()
	spec := s.program.Spec("wake")
	keyboard, calls := s.live(&spec), s.watchIdleness(&spec)
	wait := s.start(ctx, spec)
	await(s, calls, "the program to be idle")
	_, _ = io.WriteString(keyboard, "go\n")
	await(s, calls, "the program to be busy")
	cancel()
	s.wantStop(wait(), sandbox.Cancelled)
}

func idleAsleep(s suite) {
	ctx, cancel := context.WithCancel(s.Context())
	defer cancel()
	spec := s.program.Spec("sleep")
	calls := s.watchIdleness(&spec)
	wait := s.start(ctx, spec)
	await(s, calls, "the program to be idle")
	cancel()
	s.wantStop(wait(), sandbox.Cancelled)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// blockedWriter shows that other runs go on, and that nothing is lost.
func blockedWriter(s suite) {
	text := strings.Repeat("0123456789abcde\n", mebibyte/16)
	blocked, release := make(chan struct{}), make(chan struct{})
	block := sync.OnceFunc(func() { close(blocked); <-release })
	var delivered strings.Builder
	spec := s.program.Spec("cat")
	spec.Stdin = sandbox.Text(text)
	spec.Stdout = writerFunc(func(p []byte) (int, error) { block(); return delivered.Write(p) })
	wait := s.start(s.Context(), spec)
	await(s, blocked, "the first output")
	exitCode(s)
	close(release)
	got := wait()
	got.stdout = delivered.String()
	s.wantOutput(got, text)
}

func failedWriter(s suite) {
	writes := 0
	spec := s.program.Spec("cat")
	spec.Stdin = sandbox.Text(strings.Repeat("line\n", mebibyte/4))
	spec.Stdout = writerFunc(func([]byte) (int, error) { writes++; return 0, errors.New("the reader has gone") })
	s.wantOutput(s.run(spec), "")
	if writes != 1 {
		s.Errorf("the writer was called %d times, want once", writes)
	}
}
