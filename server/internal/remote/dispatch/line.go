package dispatch

import (
	"container/list"
	"context"
	"sync"
	"time"

	"github.com/tryout-judge/tryout/server/internal/remote/link"
)

const informInterval = 500 * time.Millisecond

// A line is the unfinished jobs, in the order they came.
type line struct {
	mu    sync.Mutex
	jobs  list.List // of *job
	byID  map[string]*job
	turns map[turnKey]*turn
}

type turnKey struct {
	route link.Route
	share string
}

// A turn lets one of a share's jobs wait in JetStream at a time. That is first come, first served,
// so shares take turns there however many jobs each has.
type turn struct {
	held chan struct{}
	jobs int
}

func (l *line) enter(j *job) (leave func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	key := turnKey{j.route, j.ticket.Share}
	if l.turns[key] == nil {
		l.turns[key] = &turn{held: make(chan struct{}, 1)}
	}
	j.turn = l.turns[key]
	j.turn.jobs++
	l.byID[j.id] = j
	element := l.jobs.PushBack(j)
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.jobs.Remove(element)
		delete(l.byID, j.id)
		if j.turn.jobs--; j.turn.jobs == 0 {
			delete(l.turns, key)
		}
	}
}

func (l *line) find(id string) *job {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.byID[id]
}

// waiting counts the jobs that no worker has taken yet.
func (l *line) waiting() (count int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, j := range l.byID {
		if j.heard.Load() == nil {
			count++
		}
	}
	return count
}

// keepInformed tells jobs of their places and of missing workers, and workers of changes to the languages.
func (q *Queue) keepInformed() {
	for {
		select {
		case <-time.After(informInterval):
		case <-q.open.Done():
			return
		}
		q.line.inform(q.roster.serves, q.turnedOff)
		if q.conn.IsConnected() {
			ctx, cancel := context.WithTimeout(q.open, q.timeout)
			_, _ = q.layout.prepare(ctx) // a job that needs it tries until it works, and logs why it does not
			cancel()
		}
	}
}

// inform wakes only the jobs that have news.
func (l *line) inform(serves func(link.Route) bool, turnedOff func(link.Route) error) {
	type tally struct {
		served, off bool
		waiting     int64
	}
	tallies := map[link.Route]*tally{}
	l.mu.Lock()
	defer l.mu.Unlock()
	for element := l.jobs.Front(); element != nil; element = element.Next() {
		j := element.Value.(*job)
		t := tallies[j.route]
		if t == nil {
			t = &tally{served: serves(j.route), off: turnedOff(j.route) != nil}
			tallies[j.route] = t
		}
		news := j.unserved.Load() == (t.served || j.attended()) || t.off && j.unserved.Load()
		if j.heard.Load() == nil {
			// Telling everyone of every step would take a message for each pair of jobs.
			t.waiting++
			if told := j.place.Load(); told == 0 || t.waiting <= told*3/4 || told <= 10 && t.waiting != told {
				j.place.Store(t.waiting)
				news = true
			}
		}
		if news {
			select {
			case j.news <- struct{}{}:
			default:
			}
		}
	}
}
