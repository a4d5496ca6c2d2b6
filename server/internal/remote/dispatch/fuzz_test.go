package dispatch_test

import (
	"context"
	"crypto/rand"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/judgetest"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/natstest"
	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
	"github.com/tryout-judge/tryout/server/internal/runs"
)

func encoded(t testing.TB, value any) []byte {
	data, err := parcel.Encode(value)
	check(t, err)
	return data
}

// request sends until it is answered, as a worker does.
func request(t *testing.T, conn *link.Conn, data []byte) (answer link.Answer) {
	eventually(t, "an answer", func() bool {
		reply, err := conn.Request(link.CallSubject, data, time.Second)
		return err == nil && parcel.Decode(reply.Data, &answer) == nil
	})
	return answer
}

// Whatever workers say about a job, and in whatever order, each call is answered and the job can still end.
// Each byte of the script is a kind of call.
func FuzzAJobEndsWhateverWorkersSay(f *testing.F) {
	c := natstest.New(f)
	pool := runs.NewPool(c.Queue(judgetest.Settings()), 1, func(runs.Outcome) {})
	conn, err := link.Dial(c.Settings("worker"), slog.New(slog.DiscardHandler), nats.CustomInboxPrefix(link.WorkerInbox))
	check(f, err)
	f.Cleanup(conn.Close)

	ending := encoded(f, []link.Event{{Verdict: &verdict.Verdict{Status: verdict.OK}}})
	progress := encoded(f, []link.Event{
		{Compiling: true},
		{Running: new(1)},
		{Output: &link.Output{Stream: judge.Stdout, Data: []byte("a\n\xd0")}},
		{Case: &verdict.Case{Name: "1"}},
		{Checking: &link.Checking{Test: "1"}},
	})
	f.Add([]byte{0, 1, 2, 1, 3, 4, 5}, encoded(f, link.Call{Input: new(2)}), progress)
	f.Add([]byte{1, 0, 2, 1}, encoded(f, link.Call{Quit: &link.Quit{Fault: "lost", Digest: "0"}}), ending)
	f.Add([]byte{0, 1}, encoded(f, link.Call{Want: "0"}), []byte{0xff})
	f.Fuzz(func(t *testing.T, script, call, events []byte) {
		job, run := program("python", "pass"), runs.New("run")
		job.Live = strings.NewReader("typed")
		go func() { run.Finish(pool.Judge(t.Context(), run, queue.Ticket{Class: queue.Run}, job, func() {})) }()
		message, order := take(t, conn)
		defer func() { check(t, message.Ack()) }()

		attempts, reports := []string{rand.Text()}, 0
		ask := func(attempt int, call link.Call) link.Answer {
			call.Job, call.Attempt = order.ID, attempts[attempt]
			return request(t, conn, encoded(t, call))
		}
		begin := func() {
			attempts, reports = slices.Insert(attempts, 0, rand.Text()), 0
			ask(0, link.Call{})
		}
		report := func(data []byte, more bool) {
			ask(0, link.Call{Report: &link.Report{Number: reports, Data: data, More: more}})
			reports++
		}
		call, events = call[:min(len(call), link.PartSize)], events[:min(len(events), link.PartSize)]
		var fuzzed link.Call
		_ = parcel.Decode(call, &fuzzed) // whatever it filled in is a call too
		begin()
		for _, step := range script[:min(len(script), 20)] {
			switch step % 6 {
			case 0:
				ask(0, fuzzed)
			case 1:
				report(events[:len(events)/2], true)
				report(events[len(events)/2:], false)
			case 2:
				begin()
			case 3:
				reports-- // the next is taken for a repeat
			case 4:
				if late := ask(1, link.Call{Report: &link.Report{Data: ending}}); !late.Over && !late.Superseded {
					t.Fatal("a verdict was taken from an attempt that had been replaced")
				}
			default:
				request(t, conn, call)
			}
		}
		begin()
		report(ending, false)

		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		check(t, run.View(false).Follow(ctx, 0, func([]api.ServerMessage) error { return nil }))
		if !ask(0, link.Call{}).Over {
			t.Error("the job goes on after its verdict")
		}
	})
}

// take pulls the next run, as a worker does.
func take(t *testing.T, conn *link.Conn) (message jetstream.Msg, order link.Order) {
	t.Helper()
	eventually(t, "a job", func() bool {
		consumer, err := conn.JetStream.Consumer(t.Context(), link.JobStream, "run")
		if err == nil {
			message, err = consumer.Next()
		}
		return err == nil
	})
	check(t, parcel.Decode(message.Data(), &order))
	return message, order
}
