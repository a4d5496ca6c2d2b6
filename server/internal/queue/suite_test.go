package queue_test

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/judgetest"
	"github.com/tryout-judge/tryout/problems/judge/verify"
	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/problems/library"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/remote/natstest"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func TestMain(m *testing.M) { languagetest.Main(m) }

// Both queues have two cores, and a limit of 12 MiB on a run's output that only the server knows.
func TestQueues(t *testing.T) {
	settings := judgetest.Settings()
	settings.Run.Output = 12 << 20
	queues := map[string]func(*testing.T) queue.Queue{
		"local": func(t *testing.T) queue.Queue { return queue.NewLocal(judge.New(languagetest.Builder(t), settings)) },
		"nats": func(t *testing.T) queue.Queue {
			c := natstest.New(t)
			q := c.Queue(settings)
			c.Work(c.WorkerOptions(true))
			servertest.Eventually(t, "the worker", func() bool { return q.Load().Threads == 2 })
			return q
		},
	}
	for name, open := range queues {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := suite{open(t)}
			for method, test := range reflect.ValueOf(s).Methods() {
				t.Run(method.Name, test.Interface().(func(*testing.T)))
			}
		})
	}
}

// Each exported method of a suite is a test.
type suite struct{ q queue.Queue }

func python(code string) judge.Job {
	return judge.Job{Language: "python", Files: []sandbox.File{{Content: sandbox.Text(code)}}}
}

// echoing is a job that passes a test for each of texts.
func echoing(texts ...string) judge.Job {
	job := python("print(input())")
	job.Problem = &problems.Problem{}
	for i, text := range texts {
		job.Problem.Tests = append(job.Problem.Tests, problems.Test{Name: fmt.Sprint(i), Input: sandbox.Text(text), Expected: sandbox.Text(text)})
	}
	return job
}

func (s suite) expect(t *testing.T, class queue.Class, share string, job judge.Job, want verdict.Status) verdict.Verdict {
	t.Helper()
	v := s.q.Run(t.Context(), queue.Ticket{Class: class, Share: share}, job)
	if v.Status != want {
		t.Errorf("want %s, got %.500s", want, fmt.Sprintf("%+v", v))
	}
	return v
}

func (s suite) Refusals(t *testing.T) {
	job := python(strings.Repeat("#", 200<<10))
	if refusal, ok := s.q.Check(job).(*judge.Refusal); !ok || refusal.Code != judge.SourceTooLarge { //nolint:errorlint // it is never wrapped
		t.Errorf("got %v", refusal)
	}
	s.expect(t, queue.Run, "", job, verdict.SystemError)
	s.expect(t, queue.Run, "", python("print("), verdict.CompileError)
}

func (s suite) Progress(t *testing.T) {
	var mu sync.Mutex
	var heard []string
	checked := map[string]int64{}
	job := echoing("a", strings.Repeat("b", 3<<20), "c")
	job.Observer = judge.Observer{
		Compiling: func() { heard = append(heard, "compiling") },
		Running:   func(total int) { heard = append(heard, fmt.Sprint("running ", total)) },
		Case:      func(c verdict.Case) { heard = append(heard, c.Name) },
		Output:    func(judge.Stream, []byte) { t.Error("a test's output was streamed") },
		Checking: func(test problems.Test, output *sandbox.Blob) {
			mu.Lock()
			defer mu.Unlock()
			checked[test.Name] = output.Size() - test.Expected.Size()
		},
	}
	for field, value := range reflect.ValueOf(job.Observer).Fields() {
		if value.IsNil() {
			t.Errorf("Observer.%s is new: make it a link.Event, and test it here", field.Name)
		}
	}
	s.expect(t, queue.Submission, "", job, verdict.Accepted)
	if !slices.Equal(heard, []string{"compiling", "running 3", "0", "1", "2"}) || fmt.Sprint(checked) != "map[0:1 1:1 2:1]" {
		t.Errorf("heard %q, and of outputs %v", heard, checked)
	}
}

func (s suite) Conversation(t *testing.T) {
	stdin, keyboard := io.Pipe()
	defer keyboard.Close()
	job := python("import sys\nname = input('Name? ')\nprint('Hi', name)\nprint(len(sys.stdin.read()), file=sys.stderr)\nsys.stdout.buffer.write(b'\\xff')")
	shown := map[judge.Stream]string{}
	job.Live, job.Terminal = stdin, true
	job.Observer.Output = func(stream judge.Stream, data []byte) {
		if shown[stream] += string(data); string(data) == "Name? " {
			go func() {
				_, _ = io.WriteString(keyboard, "Ада\n"+strings.Repeat("x", 3<<20))
				_ = keyboard.Close()
			}()
		}
	}
	s.expect(t, queue.Run, "", job, verdict.OK)
	if shown[judge.Stdout] != "Name? Hi Ада\n\xff" || shown[judge.Stderr] != "3145728\n" {
		t.Errorf("shown: %q", shown)
	}
}

func (s suite) SlowReaderHoldsTheProgramBack(t *testing.T) {
	// The program reports the longest that any of its writes took.
	job := python(`import sys, time
longest = 0
for _ in range(11 * 16):
    start = time.monotonic()
    sys.stdout.write('x' * 65536)
    longest = max(longest, time.monotonic() - start)
print(longest > 0.25, file=sys.stderr)`)
	shown := 0
	job.Observer.Output = func(stream judge.Stream, data []byte) {
		if shown == 0 {
			time.Sleep(time.Second)
		}
		if stream == judge.Stdout {
			shown += len(data)
		}
	}
	if v := s.expect(t, queue.Run, "", job, verdict.OK); shown != 11<<20 || v.Cases[0].Stderr != "True\n" {
		t.Errorf("%d bytes were shown; held back: %s", shown, v.Cases[0].Stderr)
	}
	s.expect(t, queue.Run, "", python("print('x' * (13 << 20))"), verdict.OutputLimitExceeded)
}

func (s suite) Cancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	job := python("print('begun', flush=True)\nwhile True: pass")
	job.Terminal, job.Observer.Output = true, func(judge.Stream, []byte) { cancel() }
	for _, when := range []string{"running", "before"} {
		if v := s.q.Run(ctx, queue.Ticket{Class: queue.Run}, job); v.Status != verdict.Cancelled {
			t.Errorf("cancelled %s: %+v", when, v)
		}
	}
	servertest.Eventually(t, "the core to be free", func() bool { return s.q.Load() == queue.Load{Threads: 2} })
}

func (s suite) RunsAtAPromptHoldNoCore(t *testing.T) {
	var prompts, runs sync.WaitGroup
	var keyboards []io.Closer
	for range 10 {
		stdin, keyboard := io.Pipe()
		keyboards = append(keyboards, keyboard)
		job := python("import sys\nprint('?', flush=True)\nsys.stdin.read()")
		prompts.Add(1)
		prompted := sync.OnceFunc(prompts.Done)
		job.Live, job.Observer.Output = stdin, func(judge.Stream, []byte) { prompted() }
		runs.Go(func() { s.expect(t, queue.Run, "hall", job, verdict.OK) })
	}
	prompts.Wait()
	s.expect(t, queue.Run, "hall", python("pass"), verdict.OK)
	for _, keyboard := range keyboards {
		_ = keyboard.Close()
	}
	runs.Wait()
}

func (s suite) NewcomersPassACrowd(t *testing.T) {
	const crowd = 200
	for name, c := range map[string]struct {
		people   int
		newcomer queue.Class
	}{"a run and a deadline": {crowd, queue.Run}, "a submission and one person's flood": {1, queue.Submission}} {
		ctx, cancel := context.WithCancel(t.Context())
		var others sync.WaitGroup
		var judged, furthest atomic.Int64
		job := echoing("a", "b")
		job.Files = python("import time\nwhile time.process_time() < 0.03: pass\nprint(input())").Files
		for i := range crowd {
			ticket := queue.Ticket{Class: queue.Submission, Share: fmt.Sprint(i % c.people), Waiting: func(place int) {
				furthest.Store(max(furthest.Load(), int64(place)))
			}}
			others.Go(func() { s.q.Run(ctx, ticket, job); judged.Add(1) })
		}
		servertest.Eventually(t, "places to be told", func() bool { return furthest.Load() > crowd/2 })
		s.expect(t, c.newcomer, "newcomer", echoing("a"), verdict.Accepted)
		if before := judged.Load(); before > crowd*3/4 {
			t.Errorf("%s: %d of %d went first", name, before, crowd)
		}
		cancel()
		others.Wait()
	}
}

// ticketed is a queue as package verify takes it.
type ticketed struct{ queue.Queue }

func (q ticketed) Run(ctx context.Context, job judge.Job) verdict.Verdict {
	return q.Queue.Run(ctx, queue.Ticket{Class: queue.Run}, job)
}

// These have an interactor, a checker, an answer to submit, subtasks and functions to call.
func (s suite) KindsOfProblem(t *testing.T) {
	for _, id := range []string{"guess", "two-sum", "queens", "roman", "cache", "sum"} {
		folder, err := fs.Sub(library.FS(), id)
		servertest.Check(t, err)
		p, err := formats.Read(folder, id)
		servertest.Check(t, err)
		for _, finding := range verify.Checker(t.Context(), ticketed{s.q}, judge.Job{Problem: p}) {
			t.Errorf("%s: %s", id, finding.Message)
		}
		if trial := verify.Solution(t.Context(), ticketed{s.q}, judge.Job{Problem: p}, p.Solutions[0]); !trial.Ran || trial.Fault != "" {
			t.Errorf("%s: %s", id, trial.Fault)
		}
	}
}
