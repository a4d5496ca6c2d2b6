package hints

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"net/http"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/ai"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/catalog"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/glossary"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
	"github.com/tryout-judge/tryout/server/internal/runs"
	"github.com/tryout-judge/tryout/server/internal/submissions"
)

// A Service gives hints on a server. A caller names a run, and all that is sent comes from the server's own record of it.
type Service struct {
	Settings    config.ServerAI
	Model       *ai.Client
	Runs        *runs.Service
	Submissions *submissions.Service
	Problems    *catalog.Catalog
	Glossary    *glossary.Glossary
	Quota       *ratelimit.Quota
	Log         *slog.Logger
}

// About says which features are on, and where they send code.
func (s *Service) About() api.AI {
	about := api.AI{Hints: s.Settings.AIHints, Review: s.Settings.AIReview}
	if about.Hints || about.Review {
		about.Destination, about.Model, about.Local = s.Settings.Destination(), s.Settings.AIModel, s.Settings.Local()
	}
	return about
}

// Give answers a request for a hint.
func (s *Service) Give(ctx context.Context, caller auth.Caller, request api.HintRequest) (api.Hint, error) {
	switch {
	case !s.Settings.AIHints:
		return api.Hint{}, api.NotFound("hints_off", "This server gives no AI hints.")
	case request.Consent != s.Settings.Destination():
		return api.Hint{}, api.Conflict("consent_required",
			"A hint sends the program to %s. Once its author agrees, give that address as consent.", s.Settings.Destination())
	}
	facts, err := s.facts(caller, request)
	if err != nil {
		return api.Hint{}, err
	}
	if err := s.Quota.Take(caller); err != nil {
		return api.Hint{}, err
	}
	text, err := Ask(ctx, s.Model, s.Settings.AITimeout, facts, request.Locale)
	switch {
	case err == nil:
		return api.Hint{Text: text}, nil
	case errors.Is(err, ErrSolution):
		return api.Hint{}, api.Refuse(http.StatusBadGateway, "hint_withheld", "The model wrote a solution in place of a hint, so it is not shown.")
	case ctx.Err() == nil:
		s.Log.Warn("no hint was given", "error", err)
	}
	refusal := api.Refuse(http.StatusServiceUnavailable, "hint_unavailable", "The AI service gave no hint. Try again later.")
	if failure, ok := errors.AsType[*ai.Failure](err); ok {
		refusal.RetryAfter = int(math.Ceil(failure.RetryAfter.Seconds()))
	}
	return api.Hint{}, refusal
}

func (s *Service) facts(caller auth.Caller, request api.HintRequest) (Facts, error) {
	origin, result, err := s.record(caller, request.RunID)
	if err != nil {
		return Facts{}, err
	}
	if result == nil || !Helps(*result) || runs.SizeOf(origin.Source) == 0 {
		return Facts{}, api.Conflict("nothing_to_hint", "A hint needs a program that has run and failed.")
	}
	facts := Facts{Source: origin.Source, Verdict: *result, Input: origin.Input, Glossary: s.Glossary}
	// A hint can do without a statement that has since been withdrawn.
	if problem, err := s.Problems.Describe(caller, origin.Problem, catalog.Reader{Locale: request.Locale}); err == nil {
		facts.Statement = plainText(problem.Statement)
	}
	return facts, nil
}

func (s *Service) record(caller auth.Caller, id string) (runs.Origin, *verdict.Verdict, error) {
	if run, err := s.Runs.Find(id); err == nil {
		return run.Origin(), run.State().Result, nil
	}
	receipt, err := s.Submissions.Find(caller, id)
	if _, missing := errors.AsType[*api.Error](err); missing || err == nil && receipt.Submission().User.ID != caller.ID {
		// A teacher may read a student's code, but cannot agree for them to send it away.
		err = api.NotFound("run_not_found", "There is no such run, and no such submission of yours. Run the program again.")
	}
	if err != nil {
		return runs.Origin{}, nil, err
	}
	submission := receipt.Submission()
	source, err := s.Submissions.Source(caller, id)
	return runs.Origin{Source: source, Problem: submission.Problem}, submission.Result, err
}
