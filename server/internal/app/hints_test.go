package app_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/ai/aitest"
	"github.com/tryout-judge/tryout/server/internal/api"
)

const nudge = "What type does input() give?"

func hintOn(model *aitest.Server, id string) api.HintRequest {
	return api.HintRequest{RunID: id, Consent: strings.TrimSuffix(model.URL, "/v1")}
}

func lastSent(t *testing.T, model *aitest.Server, parts ...string) {
	t.Helper()
	requests := model.Requests()
	last := requests[len(requests)-1]
	for _, part := range parts {
		if !strings.Contains(last.Messages[0].Content+last.Material(), part) {
			t.Errorf("%q is not in %+v", part, last.Messages)
		}
	}
}

func TestHints(t *testing.T) {
	t.Parallel()
	model := aitest.Start(t, aitest.Say(nudge))
	s := start(t, model.Flags("--ai-hints", "--hints-per-minute=100")...)
	root := s.Root()
	root.Publish("sum", 3)
	student := root.Enrol("student", api.RoleUser)
	equal(t, "about", call[api.AI](s.Client, "GET ai", nil), api.AI{Hints: true, Destination: hintOn(model, "").Consent, Model: aitest.Model, Local: true})

	ws := student.Dial()
	ws.Send(run("print(input() + 1)"))
	ws.Send(object{"type": "stdin", "data": "typed by hand\n"})
	request := hintOn(model, ws.Next(api.ServerVerdict).ID)
	student.Do("POST hints", api.HintRequest{RunID: request.RunID}).Refused(409, "consent_required", request.Consent)
	student.Do("POST hints", api.HintRequest{RunID: request.RunID, Consent: "https://former.example"}).Refused(409, "consent_required")
	student.Do("POST hints", hintOn(model, student.Submit("sum", sum).RunID)).Refused(409, "nothing_to_hint")
	wrong := student.Submit("sum", "print(1)").RunID
	root.Do("POST hints", hintOn(model, wrong)).Refused(404, "run_not_found")
	equal(t, "requests before any was allowed", len(model.Requests()), 0)

	request.Locale = "ru"
	equal(t, "hint", call[api.Hint](student, "POST hints", request).Text, nudge)
	lastSent(t, model, "print(input() + 1)", "typed by hand", "TypeError", "<explanation-", "Russian")
	student.Do("POST hints", hintOn(model, wrong)).OK()
	lastSent(t, model, "print(1)", "Add ", "passed 1 of 3", "hidden", "English")

	solution := aitest.Say("```python\n" + sum + "\n```")
	model.Script(solution, aitest.Say(nudge))
	equal(t, "the hint after a solution", call[api.Hint](student, "POST hints", request).Text, nudge)
	model.Script(solution)
	student.Do("POST hints", request).Refused(502, "hint_withheld")
	model.Script(aitest.Raw(http.StatusOK, "{"))
	student.Do("POST hints", request).Refused(503, "hint_unavailable")
	model.Script(aitest.Busy("0"), aitest.Say(nudge))
	equal(t, "the hint after a short pause", call[api.Hint](student, "POST hints", request).Text, nudge)
	model.Script(aitest.Busy("900"))
	equal(t, "Retry-After", student.Do("POST hints", request).Header.Get("Retry-After"), "900")
	equal(t, "grading meanwhile", student.Submit("sum", sum).Result.Status, verdict.Accepted)
}

func TestSlowHintsEndAndAreRateLimited(t *testing.T) {
	t.Parallel()
	model := aitest.Start(t, aitest.After(nil, nil))
	s := start(t, model.Flags("--ai-hints", "--hints-per-minute=1", "--ai-timeout=100ms")...)
	request := hintOn(model, call[api.Run](s.Client, "POST runs?wait=true", python("1/0", "")).RunID)
	s.Do("POST hints", request).Refused(503, "hint_unavailable")
	s.Guest().Do("POST hints", request).Refused(429, "rate_limited", "hints")
}

func TestAModelAloneTurnsNothingOn(t *testing.T) {
	t.Parallel()
	model := aitest.Start(t, aitest.Say(nudge))
	s := start(t, model.Flags()...)
	equal(t, "about", call[api.AI](s.Client, "GET ai", nil), api.AI{})
	s.Do("POST hints", hintOn(model, call[api.Run](s.Client, "POST runs?wait=true", python("1/0", "")).RunID)).Refused(404, "hints_off")
	equal(t, "requests", len(model.Requests()), 0)
}
