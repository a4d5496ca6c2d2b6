package submissions

import (
	"crypto/rand"
	"math"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/catalog"
	"github.com/tryout-judge/tryout/server/internal/runs"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// A Receipt is a submission and the way to follow it.
type Receipt struct {
	runs.View
	stored api.Submission
}

// Submission says where it stands now.
func (r Receipt) Submission() api.Submission {
	r.stored.Run = r.State()
	return r.stored
}

// Submit returns once the submission is on the disk. A caller with no token is made a guest.
func (s *Service) Submit(caller auth.Caller, request api.SubmissionRequest) (Receipt, error) {
	arrived := time.Now()
	entry, err := s.check(caller, &request, arrived)
	if err != nil {
		return Receipt{}, err
	}
	subject, err := s.Review.Subject(caller, request.Source)
	if err != nil {
		return Receipt{}, err
	}
	room, err := s.admit(caller, runs.SizeOf(request.Source))
	if err != nil {
		return Receipt{}, err
	}
	stored := api.Submission{
		Run: api.Run{RunID: rand.Text()}, Problem: entry.ID, Language: request.Language,
		User: api.Person{ID: caller.ID}, CreatedAt: arrived.UTC().Truncate(time.Millisecond), Revision: entry.Revision,
	}
	if caller.ID == "" {
		stored.User.ID, stored.GuestToken = s.Auth.NewGuest()
	}
	work := task{id: stored.RunID, problem: entry.ID, share: caller.Share(), source: request.Source, reviewed: subject != nil}
	run := s.track(work)
	err = s.DB.Write(func(tx *store.Tx) (err error) {
		if !entry.TaughtBy(caller) {
			if err := checkAttempts(tx, caller, entry); err != nil {
				return err
			}
		}
		if work.seq, err = insert(tx, &stored, request.Source, caller.Course); err != nil || subject == nil {
			return err
		}
		return subject.Hold(tx, work.seq)
	})
	if err != nil {
		s.untrack(work.id, run)
		s.Quota.Refund(caller)
		room.release()
		return Receipt{}, err
	}
	go s.settle(work, run, room)
	return Receipt{run.View(entry.TaughtBy(caller)), stored}, nil
}

// check applies the problem's rules, and puts the language's ID in place of an alias.
func (s *Service) check(caller auth.Caller, request *api.SubmissionRequest, arrived time.Time) (catalog.Entry, error) {
	if request.Problem == "" {
		return catalog.Entry{}, api.Invalid("invalid_request", "Name the problem that this solves.")
	}
	entry, err := s.Problems.Find(caller, request.Problem)
	if err != nil {
		return entry, err
	}
	job, err := runs.JobOf(request.Source)
	if err != nil {
		return entry, err
	}
	if job.Problem, err = s.Problems.ForSolving(caller, entry, request.Language); err != nil {
		return entry, err
	}
	switch rules := entry.Rules; {
	case entry.TaughtBy(caller):
	case rules.DueAt != nil && arrived.After(*rules.DueAt):
		return entry, api.Forbidden("past_due", "This problem was due at %s.", rules.DueAt.Format(time.RFC1123))
	case rules.MaxAttempts > 0 && !caller.SignedIn():
		return entry, api.Unauthorized("sign_in_required", "This problem counts attempts. Sign in to submit.")
	}
	l, _ := s.Problems.Languages().Find(request.Language) // an answer has none, and Check refuses a wrong one
	request.Language = l.ID
	return entry, s.Pool.Check(job)
}

// admit applies the server's limits.
func (s *Service) admit(caller auth.Caller, size int64) (*admission, error) {
	person, unfinished := caller.ID, 1
	if caller.Parallel {
		unfinished = math.MaxInt
	} else if caller.ID == "" {
		person, unfinished = caller.Address, s.GuestsPerAddress
	}
	vacate, err := s.occupy(person, unfinished)
	if err != nil {
		return nil, err
	}
	if err := s.Quota.Take(caller); err != nil {
		vacate()
		return nil, err
	}
	leave, err := s.Pool.Admit(size)
	if err != nil {
		s.Quota.Refund(caller)
		vacate()
		return nil, err
	}
	return &admission{vacate, leave}, nil
}

// countsAsAttempt leaves out what is not the student's fault, and what never met a test.
const countsAsAttempt = "status NOT IN ('SE', 'CE') AND NOT rejected"

func checkAttempts(tx *store.Tx, caller auth.Caller, entry catalog.Entry) error {
	limit := entry.Rules.MaxAttempts
	if limit == 0 {
		return nil
	}
	used, err := store.Value[int](tx,
		`SELECT count(*) FROM submissions WHERE user_id = ? AND problem_id = ? AND `+store.InReach+` AND `+countsAsAttempt,
		caller.ID, entry.ID, caller.Course)
	if err == nil && used >= limit {
		return api.Forbidden("no_attempts_left", "You have used all your attempts at this problem: it allows %d.", limit)
	}
	return err
}

func insert(tx *store.Tx, stored *api.Submission, source api.Source, course string) (seq int64, err error) {
	now := stored.CreatedAt.UnixMilli()
	err = tx.Exec(`INSERT INTO users (id, role, created_at) VALUES (?, 'guest', ?) ON CONFLICT DO NOTHING`, stored.User.ID, now)
	if err != nil {
		return 0, err
	}
	stored.User, err = store.One(tx, auth.PersonFields, `SELECT `+auth.PersonColumns+` FROM users u WHERE id = ?`, stored.User.ID)
	if err != nil {
		return 0, err
	}
	seq, err = store.Value[int64](tx, `INSERT INTO submissions (id, problem_id, user_id, unlisted, language, created_at, revision, course_id)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING seq`,
		stored.RunID, stored.Problem, stored.User.ID, stored.GuestToken != "", stored.Language, now, stored.Revision, course)
	if err != nil {
		return 0, err
	}
	return seq, tx.Exec(`INSERT INTO sources (submission, source) VALUES (?, ?)`, seq, store.JSON{Of: source})
}
