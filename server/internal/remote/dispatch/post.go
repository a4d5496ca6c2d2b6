package dispatch

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
)

const (
	// A job is looked for after each lost connection, and this often in case someone has emptied the stream.
	recheckInterval = 5 * time.Minute
	withdrawTimeout = time.Second
	postsAtOnce     = 64
)

// A posting is a job's message in the stream.
type posting struct {
	// id makes JetStream drop the copy when a publication is repeated because its acknowledgement was lost.
	id       string
	sequence uint64 // zero until it is acknowledged
	stream   jetstream.Stream
	spell    context.Context // of the connection on which it was last seen
}

// keepPosted waits for the share's turn, and then keeps the job in the stream until ctx ends.
func (j *job) keepPosted(ctx context.Context) {
	select {
	case j.turn.held <- struct{}{}:
	case <-ctx.Done():
		return
	}
	p, taken := &posting{id: rand.Text()}, j.taken
	post := func() {
		// This fails only when ctx ends, which the loop sees.
		j.paced(ctx, func() {
			_ = j.queue.conn.Persist(ctx, "queue a job", j.queue.timeout, func(ctx context.Context) error { return j.post(ctx, p) })
		})
	}
	for post(); ctx.Err() == nil; {
		select {
		case <-taken:
			taken = nil
			<-j.turn.held
		case <-p.spell.Done():
			post()
		case <-time.After(recheckInterval):
			post()
		case <-ctx.Done():
		}
	}
	if taken != nil {
		<-j.turn.held
	}
	if p.sequence != 0 && !j.settled.Load() && p.spell.Err() == nil {
		ctx, cancel := context.WithTimeout(j.queue.open, withdrawTimeout)
		defer cancel()
		j.paced(ctx, func() { _ = p.stream.DeleteMsg(ctx, p.sequence) }) // else the worker that takes it is told that it is over
	}
}

// paced calls send in one of the class's places, unless ctx ends first.
func (j *job) paced(ctx context.Context, send func()) {
	places := j.queue.posting[j.route.Class]
	select {
	case places <- struct{}{}:
		defer func() { <-places }()
		send()
	case <-ctx.Done():
	}
}

func (j *job) post(ctx context.Context, p *posting) error {
	spell := j.queue.conn.Spell()
	site, err := j.queue.layout.prepare(ctx, j.route)
	if err != nil {
		return err
	}
	if p.sequence != 0 {
		stored, err := site.jobs.GetMsg(ctx, p.sequence)
		if err != nil && !errors.Is(err, jetstream.ErrMsgNotFound) {
			return err
		}
		if err == nil && stored.Header.Get(jetstream.MsgIDHeader) == p.id {
			p.spell = spell
			return nil
		}
		*p = posting{id: rand.Text()}
	}
	order, err := parcel.Encode(link.Order{
		ID: j.id, Edition: site.edition, Share: j.ticket.Share, Job: j.parcel.Job,
		Live: j.typed != nil, Checking: j.audience.observer.Checking != nil,
	})
	if err != nil {
		return err
	}
	// A job that ends meanwhile still needs the answer, to know which message to withdraw.
	sending, cancel := context.WithTimeout(j.queue.open, j.queue.timeout)
	defer cancel()
	ack, err := j.queue.conn.JetStream.Publish(sending, j.route.Subject(), order, jetstream.WithMsgID(p.id))
	if err == nil {
		p.sequence, p.stream, p.spell = ack.Sequence, site.jobs, spell
	}
	return err
}
