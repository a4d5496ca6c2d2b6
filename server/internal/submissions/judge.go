package submissions

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/runs"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	// maxStarts is how often the server may die while judging one submission before it gives that one up.
	maxStarts  = 3
	retryStore = time.Second
)

// A task is a stored submission that needs a verdict.
type task struct {
	seq         int64
	id, problem string
	share       string
	source      api.Source
	starts      int
	// rejudge is the number of requests for a rejudge that this serves. It is zero for a first verdict.
	rejudge int
	// reviewed says that it has an entry in the log of AI review, which decides whether it runs.
	reviewed bool
}

func loadTasks(r store.Reader, condition string, args ...any) ([]task, error) {
	return store.All(r, func(t *task) []any {
		return []any{&t.seq, &t.id, &t.problem, &t.share, store.JSON{Of: &t.source}, &t.starts, &t.rejudge, &t.reviewed}
	}, `SELECT seq, id, problem_id, user_id, source, starts, iif(status = '', 0, rejudge),
			EXISTS (SELECT 1 FROM reviews r WHERE r.submission = seq)
		FROM submissions CROSS JOIN sources ON submission = seq WHERE `+condition, args...)
}

// Resume queues the submissions that an earlier start of the server left without a verdict.
func (s *Service) Resume() error {
	tasks, err := loadTasks(s.DB, `status = '' ORDER BY seq`)
	s.resume(tasks)
	if len(tasks) > 0 {
		s.Log.Info("judging the submissions that were left unfinished", "count", len(tasks))
	}
	return err
}

func (s *Service) resume(tasks []task) {
	for _, work := range tasks {
		vacate, _ := s.occupy(work.share, math.MaxInt) // and so never refused
		go s.settle(work, s.track(work), &admission{vacate, s.Pool.Readmit()})
	}
}

// settle gives a submission its first verdict. It releases before it tells anyone,
// so that a student who has seen the verdict can submit again at once.
func (s *Service) settle(work task, run *runs.Run, room *admission) {
	var result verdict.Verdict
	var revision int
	if refusal := s.review(work, run, room); refusal != nil {
		result, revision = *refusal, s.Problems.Entry(work.problem).Revision
	} else {
		result, revision = s.judge(work, run, queue.Submission)
	}
	if result.Status == verdict.Cancelled {
		run.Postpone()
		room.release()
		return
	}
	tell := sync.OnceFunc(func() {
		room.release()
		run.Finish(result)
	})
	if s.recordEventually(work, revision, result, tell) {
		s.untrack(work.id, run)
	}
	tell()
}

// judge uses the problem as it is now. The verdict is CANCELLED only if the server is stopping.
func (s *Service) judge(work task, run *runs.Run, class queue.Class) (result verdict.Verdict, revision int) {
	entry := s.Problems.Entry(work.problem)
	if work.starts >= maxStarts {
		message := fmt.Sprintf("the server stopped abruptly each of the %d times that it judged this", work.starts)
		return verdict.Unjudged(verdict.SystemError, message), entry.Revision
	}
	if work.starts == maxStarts-1 {
		s.alone.Lock()
		defer s.alone.Unlock()
	}
	job, err := runs.JobOf(work.source)
	if err == nil {
		job.Problem, err = s.problem(entry, run)
	}
	if errors.Is(err, context.Canceled) {
		return verdict.Unjudged(verdict.Cancelled, ""), entry.Revision
	} else if err != nil {
		return verdict.Unjudged(verdict.SystemError, err.Error()), entry.Revision
	}
	// A start counts only once it has a core: waiting in the queue brings no server down.
	// The count is written on the side, so that no core waits for the disk.
	var counting sync.WaitGroup
	result = s.Pool.Judge(s.Pool.Context(), run, queue.Ticket{Class: class, Share: work.share}, job, func() {
		counting.Go(func() { s.countStarts(work, work.starts+1) })
	})
	counting.Wait()
	if result.Status == verdict.Cancelled {
		s.countStarts(work, work.starts)
	}
	return result, entry.Revision
}

func (s *Service) countStarts(work task, starts int) {
	if s.OnWorkers {
		return
	}
	if err := s.DB.Exec(`UPDATE submissions SET starts = ? WHERE seq = ?`, starts, work.seq); err != nil {
		s.Log.Error("cannot record that a submission is being judged", "submission", work.seq, "error", err)
	}
}

// recordEventually outlasts a full disk, calling delayed if the first try fails. It gives up only when the server stops.
func (s *Service) recordEventually(work task, revision int, result verdict.Verdict, delayed func()) (recorded bool) {
	if result.Status == verdict.SystemError {
		s.Log.Error("a submission could not be judged: its problem's teachers can see why",
			"submission", work.seq, "problem", work.problem)
	}
	for first := true; ; first = false {
		err := s.DB.Write(func(tx *store.Tx) error { return record(tx, work, revision, result) })
		if err == nil {
			return true
		}
		if first {
			s.Log.Error("cannot store a verdict yet, and will keep trying", "submission", work.seq, "error", err)
			delayed()
		}
		select {
		case <-time.After(retryStore):
		case <-s.Pool.Context().Done():
			return false
		}
	}
}

// record adds a verdict to the history and puts it in force, except that an SE never replaces a grade.
func record(tx *store.Tx, work task, revision int, v verdict.Verdict) error {
	judgement, err := store.Value[int64](tx,
		`INSERT INTO judgements (submission, revision, judged_at, verdict) VALUES (?, ?, ?, ?) RETURNING id`,
		work.seq, revision, time.Now().UnixMilli(), store.JSON{Of: v})
	if err != nil {
		return err
	}
	// A rejudge that was asked for while it was held would run what review has rejected.
	err = tx.Exec(`UPDATE submissions SET starts = 0, rejected = ?1, rejudge = iif(?1, 0, rejudge - ?2) WHERE seq = ?3`,
		v.Review != nil, work.rejudge, work.seq)
	if err != nil {
		return err
	}
	return tx.Exec(`UPDATE submissions SET judgement_id = ?1, revision = ?2, status = ?3, score = ?4, max_score = ?5,
		passed = ?6, total = ?7, time_ms = ?8, memory_kb = ?9 WHERE seq = ?10 AND (?3 != 'SE' OR status IN ('', 'SE'))`,
		judgement, revision, v.Status, v.Score, v.MaxScore, v.Passed, v.Total, v.TimeMS, v.MemoryKB, work.seq)
}
