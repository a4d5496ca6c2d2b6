package worker

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
)

// suspectDelivery is the first at which a job is taken for the cause of its workers' ends.
const suspectDelivery = 3

// The server's reasons to end an attempt.
var (
	errOver       = errors.New("the job has ended")
	errSuperseded = errors.New("the job was delivered again")
)

// An attempt is one delivery of a job.
type attempt struct {
	*worker
	message jetstream.Msg
	order   link.Order
	claim   *queue.Claim

	name    string
	abandon context.CancelCauseFunc
}

// carryOut acknowledges the job only once the server has its verdict. If an acknowledgement is lost,
// JetStream delivers the job again and the server says that it is over.
func (a *attempt) carryOut() {
	var ctx context.Context
	ctx, a.abandon = context.WithCancelCause(a.work)
	a.name = rand.Text()
	go a.showProgress(ctx)
	err := a.run(ctx)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	a.abandon(nil)

	switch {
	case err == nil:
		a.judged.Add(1)
		_ = a.message.Ack()
	case errors.Is(err, errOver):
		_ = a.message.Ack()
	case errors.Is(err, errSuperseded):
	case errors.Is(err, errStopping), errors.Is(err, errRefused):
		a.quit(link.Quit{})
		_ = a.message.Nak()
	default:
		a.Log.Error("cannot judge a job, and gives it back", "error", err)
		quit := link.Quit{Fault: err.Error()}
		if failed, ok := errors.AsType[*fetchError](err); ok {
			quit.Digest = failed.digest
		}
		a.quit(quit)
		_ = a.message.NakWithDelay(link.Pulse(a.timeout()))
	}
}

func (a *attempt) showProgress(ctx context.Context) {
	for {
		select {
		case <-time.After(link.Pulse(a.timeout())):
			_ = a.message.InProgress() // if too many are lost, the job is superseded
		case <-ctx.Done():
			return
		}
	}
}

func (a *attempt) run(ctx context.Context) error {
	leave := sync.OnceFunc(a.claim.Leave)
	defer leave()
	// A run at a prompt would keep the other suspects waiting for minutes.
	if about, err := a.message.Metadata(); err == nil && about.NumDelivered >= suspectDelivery && !a.order.Live {
		select {
		case a.suspects <- struct{}{}:
			defer func() { <-a.suspects }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	t, err := a.termsFor(ctx, a.order)
	if err != nil {
		return err
	}
	program, cancel := context.WithCancel(ctx)
	defer cancel()
	a.attempts.Store(a.name, cancel)
	defer a.attempts.Delete(a.name)
	if _, err := a.call(ctx, link.Call{}); err != nil {
		return err
	}

	reports := a.startReporting(ctx)
	loan := a.cache.lend()
	defer loan.end()
	job, err := a.order.Job.Unpack(a.fetcher(program, loan))
	if err != nil && program.Err() == nil {
		return err
	}
	v := verdict.Unjudged(verdict.Cancelled, "")
	if err == nil {
		job.Cores, job.Observer = a.claim, reports.observer(a.order.Checking)
		if a.order.Live {
			job.Live = &liveInput{attempt: a, ctx: program}
		}
		v = t.judge.Run(program, job)
	}
	leave()
	return reports.finish(v)
}

// call asks the server until it answers. It fails only once the attempt has been abandoned, or ctx has ended.
func (a *attempt) call(ctx context.Context, call link.Call) (answer link.Answer, err error) {
	err = a.conn.Persist(ctx, "reach the server", a.timeout(), func(ctx context.Context) (err error) {
		answer, err = a.ask(ctx, call)
		return err
	})
	switch {
	case answer.Over:
		err = errOver
	case answer.Superseded:
		err = errSuperseded
	default:
		return answer, err
	}
	a.abandon(err)
	return answer, err
}

func (a *attempt) ask(ctx context.Context, call link.Call) (answer link.Answer, err error) {
	call.Job, call.Attempt = a.order.ID, a.name
	data, err := parcel.Encode(call)
	if err != nil {
		return answer, err
	}
	reply, err := a.conn.RequestWithContext(ctx, link.CallSubject, data)
	if err == nil {
		err = parcel.Decode(reply.Data, &answer)
	}
	return answer, err
}

func (a *attempt) quit(quit link.Quit) {
	a.briefly(func(ctx context.Context) error {
		_, err := a.ask(ctx, link.Call{Quit: &quit})
		return err
	})
}
