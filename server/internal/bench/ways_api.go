package main

import (
	"crypto/rand"
	"net/http"
	"strings"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/codapi"
)

// A way is one interface to a feature. Only the work that prepare returns is timed, and it fails on a wrong result.
type way struct {
	name    string
	prepare func(*lab, job) (work func() error, err error)
}

// direct is a way with nothing to prepare.
func direct(name string, work func(*lab, job) error) way {
	return way{name, func(l *lab, j job) (func() error, error) {
		return func() error { return work(l, j) }, nil
	}}
}

// onProblem is a way that needs the job's tests as a stored problem.
func onProblem(name string, work func(l *lab, j job, problem string) error) way {
	return way{name, func(l *lab, j job) (func() error, error) {
		problem, err := l.published(j.size)
		return func() error { return work(l, j, problem) }, err
	}}
}

func (l *lab) run(j job) (run api.Run, err error) {
	err = l.student.ask(l.ctx, "POST runs?wait=true", j.RunRequest, &run)
	return run, j.check(run.Result, err)
}

// converse sends one message on a new WebSocket, and reads up to the Verdict.
func (l *lab) converse(message api.ClientMessage) (*verdict.Verdict, error) {
	socket, err := l.student.dial(l.ctx, bearing(l.student.token))
	if err != nil {
		return nil, err
	}
	defer socket.Close()
	if err := socket.WriteJSON(message); err != nil {
		return nil, err
	}
	return awaitVerdict(socket)
}

var (
	overHTTP = direct("HTTP", func(l *lab, j job) error {
		_, err := l.run(j)
		return err
	})
	overSocket = direct("WebSocket", func(l *lab, j job) error {
		return j.check(l.converse(api.ClientMessage{Type: api.ClientRun, RunRequest: j.RunRequest}))
	})
	throughJudge0 = direct("Judge0's API", func(l *lab, j job) error {
		return l.inDialect(j, "/judge0/submissions?wait=true", map[string]any{"language_id": 71, "source_code": j.Code})
	})
	throughCodapi = direct("codapi's API", func(l *lab, j job) error {
		return l.inDialect(j, "/codapi/v1/exec", codapi.Request{Sandbox: "python", Command: "run", Files: map[string]string{"": j.Code}})
	})

	submitted = onProblem("HTTP", func(l *lab, j job, problem string) error {
		v, err := l.student.finish(l.ctx, "submissions", api.SubmissionRequest{Problem: problem, Source: j.Source})
		return j.check(&v, err)
	})
	submittedAndWatched = onProblem("WebSocket", func(l *lab, j job, problem string) error {
		var work api.Submission
		if err := l.student.ask(l.ctx, "POST submissions", api.SubmissionRequest{Problem: problem, Source: j.Source}, &work); err != nil {
			return err
		}
		return j.check(l.converse(api.ClientMessage{Type: api.ClientWatch, ID: work.RunID}))
	})
	verified = onProblem("HTTP", func(l *lab, j job, problem string) error {
		var trial api.Trial
		request := api.SolutionRequest{Tentative: api.Tentative{Draft: api.Edit{Revision: 1}}, Solution: "solutions/accepted/main.py"}
		err := l.admin.ask(l.ctx, "POST problems/"+problem+"/trials", request, &trial)
		return j.check(trial.Result, expect(err, trial.Fault == "", trial))
	})
	uploaded = way{"HTTP", func(l *lab, j job) (func() error, error) {
		return l.uploading(strings.ToLower(rand.Text()), j)
	}}

	linted = direct("HTTP", func(l *lab, j job) error {
		var style api.LintFindings
		err := l.student.ask(l.ctx, "POST lint", j.Source, &style)
		return expect(err, len(style.Findings) == 1 && style.Findings[0].Line > j.size, style)
	})
	explained = afterRun(func(l *lab, run api.Run) error {
		var found api.Cards
		err := l.student.ask(l.ctx, "POST explanations?lang=en", api.Failure{Case: &run.Result.Cases[0]}, &found)
		return expect(err, len(found.Cards) > 0 && found.Cards[0].Title == cardTitle, found)
	})
	hinted = afterRun(func(l *lab, run api.Run) error {
		var hint api.Hint
		err := l.student.ask(l.ctx, "POST hints", api.HintRequest{RunID: run.RunID, Consent: l.modelURL}, &hint)
		return expect(err, strings.HasPrefix(hint.Text, hintText), hint)
	})
	insightsOverHTTP = way{"HTTP", func(l *lab, j job) (func() error, error) {
		token, err := l.struggler(j.size)
		return func() error {
			var insights api.Insights
			err := l.student.as(token).ask(l.ctx, "GET insights", nil, &insights)
			return expect(err, insights.TotalRuns == j.size && len(insights.Cards) > 0, insights)
		}, err
	}}
)

// afterRun is a request about a run that has ended.
func afterRun(work func(*lab, api.Run) error) way {
	return way{"HTTP", func(l *lab, j job) (func() error, error) {
		run, err := l.run(j)
		return func() error { return work(l, run) }, err
	}}
}

func (l *lab) inDialect(j job, path string, request any) error {
	var reply struct{ Stdout string }
	err := call(l.ctx, http.MethodPost, l.student.url+path, request, &reply)
	return j.check(&verdict.Verdict{Status: verdict.OK, Cases: []verdict.Case{{Stdout: reply.Stdout}}}, err)
}

// reviewed takes a way to the server that has AI review.
func reviewed(w way) way {
	return way{w.name, func(l *lab, j job) (func() error, error) {
		there, before := *l, l.reviews.Load()
		there.student = l.reviewing
		work, err := w.prepare(&there, j)
		return func() error {
			err := work()
			return expect(err, l.reviews.Load() > before, "the model was not asked")
		}, err
	}}
}
