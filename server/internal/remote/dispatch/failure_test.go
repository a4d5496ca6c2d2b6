package dispatch_test

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/judgetest"
	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/remote/dispatch"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/natstest"
	"github.com/tryout-judge/tryout/server/internal/remote/worker"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func TestMain(m *testing.M) { languagetest.Main(m) }

var check, eventually = servertest.Check, servertest.Eventually

func open(t *testing.T) (natstest.Cluster, *dispatch.Queue) {
	t.Parallel()
	c := natstest.New(t)
	return c, c.Queue(judgetest.Settings())
}

func dial(t *testing.T, c natstest.Cluster, user string, options ...nats.Option) *link.Conn {
	t.Helper()
	conn, err := link.Dial(c.Settings(user), slog.New(slog.DiscardHandler), options...)
	check(t, err)
	t.Cleanup(conn.Close)
	return conn
}

// A started is a job under way, with all that its owner has heard.
type started struct {
	t       *testing.T
	verdict chan verdict.Verdict
	mu      sync.Mutex
	heard   string
}

func start(t *testing.T, q queue.Queue, job judge.Job) *started {
	s := &started{t: t, verdict: make(chan verdict.Verdict, 1)}
	job.Observer = judge.Observer{
		Running: func(int) { s.hear("[running]") },
		Output:  func(_ judge.Stream, data []byte) { s.hear(string(data)) },
		Case:    func(c verdict.Case) { s.hear("[" + c.Name + " " + string(c.Status) + "]") },
	}
	ticket := queue.Ticket{Class: queue.Run, Share: rand.Text(), NoWorker: func(missing bool) { s.hear(fmt.Sprintf("(missing %v)", missing)) }}
	go func() { s.verdict <- q.Run(t.Context(), ticket, job) }()
	return s
}

func (s *started) hear(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.heard += text
}

func (s *started) await(text string) {
	s.t.Helper()
	eventually(s.t, text, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return strings.Contains(s.heard, text)
	})
}

// finish checks all that was heard but the comings and goings of workers.
func (s *started) finish(status verdict.Status, heard string) {
	s.t.Helper()
	eventually(s.t, "the verdict", func() bool { return len(s.verdict) > 0 })
	v := <-s.verdict
	got := strings.NewReplacer("(missing true)", "", "(missing false)", "").Replace(s.heard)
	if v.Status != status || got != heard || strings.Count(s.heard, "true") != strings.Count(s.heard, "false") {
		s.t.Errorf("heard %q before %.300s", s.heard, fmt.Sprintf("%+v", v))
	}
}

func program(language, code string) judge.Job {
	return judge.Job{Language: language, Files: []sandbox.File{{Content: sandbox.Text(code)}}}
}

// large is a job with a test that goes through the object store.
func large() judge.Job {
	job, text := program("python", "print(input())"), sandbox.Text(strings.Repeat("x", 1<<20))
	job.Problem = &problems.Problem{ID: "large", Tests: []problems.Test{{Name: "1", Input: text, Expected: text}}}
	return job
}

// converse starts a run and answers its first prompt. Its end answers the second.
func converse(t *testing.T, q queue.Queue) (end func()) {
	t.Helper()
	stdin, keyboard := io.Pipe()
	job := program("python", "a = input('a? ')\nprint('got', a)\nprint(a + input('b? '))")
	job.Live, job.Terminal = stdin, true
	s := start(t, q, job)
	_, _ = io.WriteString(keyboard, "1\n")
	s.await("b? ")
	return func() {
		t.Helper()
		go func() { _, _ = io.WriteString(keyboard, "2\n") }()
		s.finish(verdict.OK, "[running]a? got 1\nb? 12\n[1 OK]")
		_ = keyboard.Close()
	}
}

func TestNATSRestartsInTheMiddleOfJobs(t *testing.T) {
	for _, wiped := range []bool{false, true} {
		t.Run(fmt.Sprint("wiped=", wiped), func(t *testing.T) {
			c, q := open(t)
			c.Work(c.WorkerOptions(false))
			end := converse(t, q)
			queued := start(t, q, program("c", "int main(void) {}"))
			jobs := dial(t, c, "server")
			eventually(t, "both jobs to be stored", func() bool { return messages(t, jobs) == 2 })

			c.Stop()
			during := start(t, q, large())
			if wiped {
				check(t, c.Wipe())
			}
			check(t, c.Resume())
			end()
			during.finish(verdict.Accepted, "[running][1 AC]")
			c.Work(c.WorkerOptions(true))
			queued.finish(verdict.OK, "[running][1 OK]")
			eventually(t, "the stream to be empty", func() bool { return messages(t, jobs) == 0 })
		})
	}
}

// messages counts those in the work queue, and is -1 while NATS does not say.
func messages(t *testing.T, conn *link.Conn) int {
	stream, err := conn.JetStream.Stream(t.Context(), link.JobStream)
	if err != nil {
		return -1
	}
	return int(stream.CachedInfo().State.Msgs)
}

func TestAStoppingWorkerGivesItsRunToAnotherAnyNumberOfTimes(t *testing.T) {
	c, q := open(t)
	stop := c.Work(c.WorkerOptions(false))
	end := converse(t, q)
	conn := dial(t, c, "server")
	for deliveries := range uint64(5) {
		stop()
		stop = c.Work(c.WorkerOptions(false))
		eventually(t, "the next worker to take it", func() bool {
			consumer, err := conn.JetStream.Consumer(t.Context(), link.JobStream, "run")
			return err == nil && consumer.CachedInfo().Delivered.Consumer > deliveries+1
		})
	}
	end()
}

func TestCasesAreToldOnce(t *testing.T) {
	c, q := open(t)
	stop := c.Work(c.WorkerOptions(false))
	job := program("python", "import time\ntime.sleep(float(input()))")
	job.Problem = &problems.Problem{Tests: []problems.Test{{Name: "1", Input: sandbox.Text("0")}, {Name: "2", Input: sandbox.Text("1.5")}}}
	s := start(t, q, job)
	s.await("[1 AC]")
	stop()
	c.Work(c.WorkerOptions(false))
	s.finish(verdict.Accepted, "[running][1 AC][2 AC]")
}

// takeAndDie does what a worker does before it runs a job, and no more. It spares the test the wait for the timeout.
func takeAndDie(t *testing.T, conn *link.Conn, then func(link.Order, func(link.Call))) {
	t.Helper()
	message, order := take(t, conn)
	attempt := rand.Text()
	ask := func(call link.Call) {
		call.Job, call.Attempt = order.ID, attempt
		request(t, conn, encoded(t, call))
	}
	ask(link.Call{})
	then(order, ask)
	check(t, message.Nak())
}

func TestAJobThatKeepsKillingWorkersEndsAsSE(t *testing.T) {
	c, q := open(t)
	conn := dial(t, c, "worker", nats.CustomInboxPrefix(link.WorkerInbox))
	for deaths, want := range map[int]verdict.Status{3: verdict.OK, 4: verdict.SystemError} {
		s := start(t, q, program("python", "pass"))
		for range deaths {
			takeAndDie(t, conn, func(link.Order, func(link.Call)) {})
		}
		stop := c.Work(c.WorkerOptions(false))
		if v := <-s.verdict; v.Status != want || want == verdict.SystemError && !strings.Contains(v.Message, "4 workers") {
			t.Errorf("after %d deaths: %+v", deaths, v)
		}
		server := dial(t, c, "server")
		eventually(t, "the job to leave the stream", func() bool { return messages(t, server) == 0 })
		stop()
	}
}

func TestDataIsVerifiedCachedAndRemoved(t *testing.T) {
	c, q := open(t)
	conn, job := dial(t, c, "server"), large()
	store, err := conn.JetStream.ObjectStore(t.Context(), link.DataBucket)
	check(t, err)
	s := start(t, q, job)
	takeAndDie(t, conn, func(order link.Order, ask func(link.Call)) {
		ask(link.Call{Want: order.Job.Problem.Digest})
		_, err := store.PutString(t.Context(), order.Job.Problem.Digest, "damaged")
		check(t, err)
	})
	c.Work(c.WorkerOptions(false))
	s.finish(verdict.Accepted, "[running][1 AC]")
	eventually(t, "the object store to be empty", func() bool {
		_, err := store.List(t.Context())
		return errors.Is(err, jetstream.ErrNoObjectsFound)
	})

	written := func() uint64 {
		stream, err := conn.JetStream.Stream(t.Context(), "OBJ_"+link.DataBucket)
		check(t, err)
		if life := stream.CachedInfo().Config.MaxAge; life != time.Hour {
			t.Errorf("objects live for %v", life)
		}
		return stream.CachedInfo().State.LastSeq
	}
	before := written()
	start(t, q, large()).finish(verdict.Accepted, "[running][1 AC]")
	if written() != before {
		t.Error("data that the worker has was sent again")
	}
}

func TestJobsWaitForAWorkerWithAllTheirLanguages(t *testing.T) {
	c, q := open(t)
	c.Work(c.WorkerOptions(false))
	start(t, q, program("python", "pass")).finish(verdict.OK, "[running][1 OK]")

	checked, pinned := program("python", "pass"), program("python", "pass")
	pinned.Problem = &problems.Problem{Engine: verdict.Native, Tests: []problems.Test{{Name: "1"}}}
	checked.Problem = &problems.Problem{Tests: pinned.Problem.Tests, Checker: &problems.Program{
		Language: "gcc", Protocol: problems.Kattis, Files: program("c", "int main(void) { return 42; }").Files,
	}}
	var waiting []*started
	for lacking, job := range map[string]judge.Job{"run C": checked, "run Python natively": pinned} {
		if v := q.Run(t.Context(), queue.Ticket{Class: queue.Run}, job); v.Status != verdict.SystemError || !strings.HasSuffix(v.Message, lacking) {
			t.Errorf("with no one to tell: %+v", v)
		}
		waiting = append(waiting, start(t, q, job))
		waiting[len(waiting)-1].await("(missing true)")
	}
	c.Work(c.WorkerOptions(true))
	for _, s := range waiting {
		s.finish(verdict.Accepted, "[running][1 AC]")
	}
}

func TestACancelledJobLeavesTheStream(t *testing.T) {
	c, q := open(t)
	conn := dial(t, c, "server")
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan verdict.Verdict)
	go func() {
		ended <- q.Run(ctx, queue.Ticket{Class: queue.Run, NoWorker: func(bool) {}}, program("python", "pass"))
	}()
	eventually(t, "the job to be stored", func() bool { return messages(t, conn) == 1 })
	cancel()
	if v := <-ended; v.Status != verdict.Cancelled {
		t.Errorf("got %+v", v)
	}
	eventually(t, "the job to go", func() bool { return messages(t, conn) == 0 })
}

func TestJobsCancelledAsTheyAreSentLeaveTheStream(t *testing.T) {
	c, q := open(t)
	for i := range 200 {
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i)*10*time.Microsecond)
		q.Run(ctx, queue.Ticket{Class: queue.Run, NoWorker: func(bool) {}}, program("python", "pass"))
		cancel()
	}
	conn := dial(t, c, "server")
	eventually(t, "the jobs to go", func() bool { return messages(t, conn) == 0 })
}

func TestStrangersAreRefused(t *testing.T) {
	c, q := open(t)
	options := c.WorkerOptions(false)
	options.Version = "v0.0.1"
	if err := worker.Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), "v0.0.1 and the server is "+link.Version()) {
		t.Errorf("another version: %v", err)
	}
	eventually(t, "it to be listed", func() bool {
		listed := q.Workers().Workers
		return len(listed) == 1 && listed[0].State == api.WorkerRefused && q.Load().Threads == 0
	})

	options.User = "server"
	if err := worker.Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), "--nats-password-file") {
		t.Errorf("a wrong password: %v", err)
	}
	options.CA = ""
	if err := worker.Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), "certificate") {
		t.Errorf("an unknown certificate: %v", err)
	}
	_, err := dispatch.Open(config.Dispatch{NATS: c.Settings("server"), WorkerTimeout: time.Second}, judgetest.New(t), options.Log)
	if err == nil || !strings.Contains(err.Error(), "another Tryout server") {
		t.Errorf("a second server: %v", err)
	}
}

func TestAWorkerMayDoNoMoreThanWork(t *testing.T) {
	c, _ := open(t)
	conn := dial(t, c, "worker")
	forbidden := func(what, subject string, err error) {
		check(t, errors.Join(err, conn.Flush()))
		if err := conn.LastError(); !errors.Is(err, nats.ErrPermissionViolation) || !strings.Contains(err.Error(), `"`+subject+`"`) {
			t.Errorf("a worker may %s %s (%v)", what, subject, err)
		}
	}
	for _, subject := range []string{
		"tryout.jobs.run", link.CancelSubject, "$KV.tryout_terms.terms", "$O.tryout_data.C.x", "$JS.API.STREAM.PURGE.tryout_jobs",
		"$JS.API.STREAM.MSG.GET.tryout_jobs", "$JS.API.CONSUMER.DELETE.tryout_jobs.run", "$JS.API.STREAM.CREATE.more",
	} {
		forbidden("publish to", subject, conn.Publish(subject, nil))
	}
	for _, subject := range []string{link.CallSubject, "tryout.jobs.run", "_INBOX.>"} {
		_, err := conn.SubscribeSync(subject)
		forbidden("subscribe to", subject, err)
	}
}
