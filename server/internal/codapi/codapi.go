// Package codapi translates codapi's API to runs, so that its widget works against this server.
package codapi

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/runs"
)

// The widget gives up after ten seconds and then shows nothing of the run, so the answer comes before that.
const patience = 9 * time.Second

// An Execution is the answer to a Request, and also the form of every refusal.
type Execution struct {
	ID string `json:"id"`
	OK bool   `json:"ok"`
	// Duration is in milliseconds.
	Duration int64  `json:"duration"`
	Stdout   string `json:"stdout"`
	Stderr   string `json:"stderr"`
}

// Refusal is the Execution of a request that was not run.
func Refusal(message string) Execution {
	return Execution{ID: "-", Stderr: message}
}

// A Service answers codapi's requests.
type Service struct {
	Runs      *runs.Service
	Languages *language.Catalog
}

// Exec runs the request and waits for it. If ctx ends first, the run is cancelled.
func (s *Service) Exec(ctx context.Context, caller auth.Caller, request Request) (Execution, error) {
	job, err := request.job(s.Languages)
	if err != nil {
		return Execution{}, err
	}
	start := time.Now()
	started, err := s.Runs.StartJobs(caller, job)
	if err != nil {
		return Execution{}, err
	}
	run := started[0]
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	defer context.AfterFunc(ctx, run.Cancel)()
	<-run.Done()

	result := run.State().Result
	if result.Status == verdict.SystemError && result.Review == nil {
		return Execution{}, errors.New(result.Message)
	}
	execution := describe(*result)
	execution.ID = request.Sandbox + "_" + request.Command + "_" + strings.ToLower(rand.Text()[:8])
	execution.Duration = time.Since(start).Milliseconds()
	return execution, nil
}

// describe puts all of a failure in Stderr, as codapi does, because the widget shows that only if Stdout is empty.
func describe(result verdict.Verdict) Execution {
	var c verdict.Case
	if len(result.Cases) > 0 {
		c = result.Cases[0]
	}
	var cut string
	if c.Truncated {
		cut = "[the rest was cut]"
	}
	switch result.Status {
	case verdict.OK:
		return Execution{OK: true, Stdout: lines(c.Stdout, cut), Stderr: c.Stderr}
	case verdict.CompileError:
		return Execution{Stderr: result.CompileOutput}
	case verdict.Cancelled:
		result.Message = "The program was stopped: it had not finished in time."
	}
	return Execution{Stderr: lines(c.Stdout, c.Stderr, cut, result.Message)}
}

// lines joins texts so that each begins a line.
func lines(texts ...string) (joined string) {
	for _, text := range texts {
		if text != "" && joined != "" && !strings.HasSuffix(joined, "\n") {
			joined += "\n"
		}
		joined += text
	}
	return joined
}
