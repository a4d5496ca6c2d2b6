// Package review has a language model read students' programs before they run, and keeps a log of what it said.
// It is a filter that can be fooled: the sandbox stays the security boundary.
package review

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/accounts"
	"github.com/tryout-judge/tryout/server/internal/ai"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// runTries bounds the tries for a run, since someone is waiting for it and nothing is lost with it.
const runTries = 3

// Options are what a Service works with.
type Options struct {
	Settings config.ServerAI
	Model    *ai.Client
	DB       *store.DB
	Auth     *auth.Service
	Accounts *accounts.Service
	Log      *slog.Logger
}

// A Service reviews programs. With review off, it still serves the log.
type Service struct {
	Options
	// waiting holds, by a submission's number, the context.CancelFunc that ends its wait for the model.
	waiting sync.Map
}

// New makes a Service.
func New(options Options) *Service { return &Service{Options: options} }

// A Subject is all the code of one request, with its author.
type Subject struct {
	userID, address, text string
}

// Covers reports whether the caller's code is reviewed. A teacher's is not: they can run anything in the studio.
func (s *Service) Covers(caller auth.Caller) bool {
	return s.Settings.AIReview && !caller.Is(api.RoleTeacher)
}

// Subject gathers a request's programs. It is nil if the caller is not covered, or nothing in them runs.
func (s *Service) Subject(caller auth.Caller, programs ...api.Source) (*Subject, error) {
	if !s.Covers(caller) {
		return nil, nil
	}
	var text strings.Builder
	for _, program := range programs {
		if program.Code != "" {
			fmt.Fprintf(&text, "==> %s <==\n%s\n", program.Language, program.Code)
		}
		for _, file := range program.Files {
			fmt.Fprintf(&text, "==> %s: %s <==\n%s\n", program.Language, file.Name, file.Content)
		}
	}
	switch {
	case text.Len() == 0:
		return nil, nil
	case text.Len() > s.Settings.AIReviewKB<<10:
		return nil, api.TooLarge("too_large_to_review", "This server reviews all code before it runs, and takes %d KiB of it at a time.",
			s.Settings.AIReviewKB)
	}
	return &Subject{caller.ID, caller.Address, text.String()}, nil
}

// Screen reviews a run. It returns nil if the run may go ahead, and otherwise its verdict.
func (s *Service) Screen(ctx context.Context, subject *Subject) *verdict.Verdict {
	e := entry{Subject: *subject}
	found, known, err := s.recall(e)
	if known && found.outcome != api.ReviewRejected {
		return nil
	}
	e.injections = Injections(e.text)
	if err == nil && !known {
		parts := 1 + len(e.text)/(s.Settings.AIReviewPartKB<<10)
		limited, cancel := context.WithTimeout(ctx, time.Duration(1+parts)*s.Settings.AITimeout)
		defer cancel()
		found, err = s.ask(limited, e, func(failure *ai.Failure, count int) bool { return failure.Kind != ai.Refused && count < runTries })
	}
	switch {
	case ctx.Err() != nil:
		return new(verdict.Unjudged(verdict.Cancelled, ""))
	case err != nil:
		s.Log.Warn("a run was not started, since AI review failed", "error", err)
		return new(verdict.Unreviewed())
	}
	if _, err := s.conclude(e, found); err != nil {
		s.Log.Error("cannot log a review", "error", err)
	}
	return found.verdict()
}

// Hold is called in the transaction that stores a submission, so that no crash can let it by unreviewed.
func (subject *Subject) Hold(tx *store.Tx, submission int64) error {
	_, err := entry{Subject: *subject}.insert(tx, &submission)
	return err
}

// Await is Screen for a submission. It tries for as long as it takes, calling delayed after each failure,
// until there is a finding or an admin releases the submission. When ctx ends, the verdict is CANCELLED.
func (s *Service) Await(ctx context.Context, submission int64, delayed func()) *verdict.Verdict {
	unreleased, release := context.WithCancel(ctx)
	defer release()
	s.waiting.Store(submission, release)
	defer s.waiting.Delete(submission)
	for {
		found, err := s.decide(unreleased, submission, delayed)
		switch {
		case err == nil:
			return found.verdict()
		case ctx.Err() != nil:
			return new(verdict.Unjudged(verdict.Cancelled, ""))
		case !errors.Is(err, context.Canceled): // which is a release, and the next round reads it
			s.Log.Error("cannot store a review yet, and will keep trying", "submission", submission, "error", err)
			select {
			case <-time.After(retryStore):
			case <-ctx.Done():
			}
		}
	}
}

func (s *Service) decide(ctx context.Context, submission int64, delayed func()) (finding, error) {
	e, err := loadEntry(s.DB, submission)
	if err != nil || e.outcome != api.ReviewHeld {
		return e.finding, err
	}
	if !s.Settings.AIReview {
		return finding{}, s.DB.Exec(`DELETE FROM reviews WHERE id = ?`, e.id)
	}
	e.injections = Injections(e.text)
	found, known, err := s.recall(e)
	if err == nil && !known {
		found, err = s.ask(ctx, e, func(failure *ai.Failure, _ int) bool {
			s.noteDelay(e, failure)
			delayed()
			return true
		})
	}
	if err != nil {
		return found, err
	}
	return s.conclude(e, found)
}

func (f finding) verdict() *verdict.Verdict {
	if f.outcome != api.ReviewRejected {
		return nil
	}
	return new(verdict.Rejected(f.reason))
}
