// Package learning is the server's side of helping students understand: cards for their failures,
// ruff's findings on their code, and insights from their submissions.
package learning

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/catalog"
	"github.com/tryout-judge/tryout/server/internal/glossary"
	"github.com/tryout-judge/tryout/server/internal/insights"
	"github.com/tryout-judge/tryout/server/internal/lint"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	// missesPerHour is how many errors one person may add to the queue of missing cards.
	missesPerHour = 20
	// lintWait is how long a request waits for its turn at ruff.
	lintWait = 3 * time.Second
	// maxLintFiles bounds a request, and lint.MaxFileBytes its files together.
	maxLintFiles = 64
)

// Options are what a Service works with.
type Options struct {
	DB        *store.DB
	Problems  *catalog.Catalog
	Languages *language.Catalog
	Glossary  *glossary.Glossary
	Queue     *glossary.Queue
	// Linter is nil on a server that does not lint.
	Linter               *lint.Linter
	LintQuota, CardQuota *ratelimit.Quota
	Rule                 insights.Rule
	Log                  *slog.Logger
}

// A Service is safe for concurrent use.
type Service struct {
	Options
	// A student who meets one error again and again counts once an hour.
	sameMiss, anyMiss *ratelimit.Limiter
	// Each is held by one request at a time, so that advice never takes more than two cores from judging.
	linting, noting chan struct{}
}

// New makes a Service.
func New(options Options) *Service {
	return &Service{
		Options: options, sameMiss: ratelimit.New(1, time.Hour), anyMiss: ratelimit.New(missesPerHour, time.Hour),
		linting: make(chan struct{}, 1), noting: make(chan struct{}, 1),
	}
}

// Explain gives the cards for a failure that the caller holds, wherever it was judged. It reads nothing else.
func (s *Service) Explain(caller auth.Caller, failure api.Failure, lang string) (api.Cards, error) {
	v := verdict.Verdict{Status: verdict.CompileError, CompileOutput: failure.CompileOutput}
	if failure.Case != nil {
		v.Status, v.Cases = failure.Case.Status, []verdict.Case{*failure.Case}
	} else if failure.CompileOutput == "" {
		return api.Cards{}, api.Invalid("invalid_request", "Send a verdict's compile_output, or one of its cases as case.")
	}
	if err := s.CardQuota.Take(caller); err != nil {
		return api.Cards{}, err
	}
	if concept := s.Glossary.Uncovered(v); concept != "" && s.countsAsMiss(caller.Share(), concept) {
		if err := s.Queue.Add(concept); err != nil {
			s.Log.Error("cannot add to the queue of missing cards", "error", err)
		}
	}
	return api.Cards{Cards: s.Glossary.Explain(v, lang)}, nil
}

func (s *Service) countsAsMiss(person, concept string) bool {
	if s.anyMiss.Take(person) > 0 {
		return false
	}
	repeated := s.sameMiss.Take(person+" "+concept) > 0
	if repeated {
		s.anyMiss.Refund(person)
	}
	return !repeated
}

// Lint checks the style of a program's Python files.
func (s *Service) Lint(ctx context.Context, caller auth.Caller, source api.Source, lang string) (api.LintFindings, error) {
	answer := api.LintFindings{Findings: []api.LintFinding{}}
	if s.Linter == nil {
		return answer, nil
	}
	files := s.pythonFiles(source)
	if tooLarge(files) {
		return answer, api.TooLarge("source_too_large", "Style is checked for at most %d files of %d KiB together.", maxLintFiles, lint.MaxFileBytes>>10)
	}
	if err := s.LintQuota.Take(caller); err != nil {
		return answer, err
	}
	if !acquire(ctx, s.linting, lintWait) {
		s.LintQuota.Refund(caller)
		return answer, api.TooMany(lintWait, "rate_limited", "The server is checking the style of too many programs. Wait a moment.")
	}
	defer func() { <-s.linting }()
	found, err := s.Linter.Check(ctx, files, lang)
	if err != nil && !errors.Is(err, lint.ErrNotInstalled) {
		if ctx.Err() == nil {
			s.Log.Error("cannot check style", "error", err)
		}
		return answer, api.Refuse(http.StatusServiceUnavailable, "lint_failed", "Style could not be checked. The server's log says why.")
	}
	answer.Available = err == nil
	for _, findings := range found {
		answer.Findings = append(answer.Findings, findings...)
	}
	return answer, nil
}

func (s *Service) pythonFiles(source api.Source) (files []api.File) {
	l, err := s.Languages.Find(source.Language)
	if err != nil || l.ID != language.Python {
		return nil
	}
	if source.Code != "" {
		files = append(files, api.File{Name: l.Main, Content: source.Code})
	}
	for _, file := range source.Files {
		if file.Name == "" || strings.EqualFold(path.Ext(file.Name), ".py") {
			files = append(files, file)
		}
	}
	return files
}

func tooLarge(files []api.File) bool {
	size := 0
	for _, file := range files {
		size += len(file.Content)
	}
	return len(files) > maxLintFiles || size > lint.MaxFileBytes
}

func acquire(ctx context.Context, slot chan struct{}, patience time.Duration) bool {
	select {
	case slot <- struct{}{}:
		return true
	case <-time.After(patience):
	case <-ctx.Done():
	}
	return false
}
