package app_test

import (
	"net/http"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

func TestDrainFinishesWhatItHas(t *testing.T) {
	t.Parallel()
	s := start(t, "--drain-time=2m")
	root := s.Root()
	root.Publish("sum", 4)
	typing, watching := s.Dial(), root.Dial()
	typing.Send(run("input('?')"))
	typing.Next(api.ServerOutput)
	watching.Send(object{"type": "watch", "id": call[api.Submission](root, "POST submissions", python(slow, "sum")).RunID})
	watching.Next(api.ServerStatus)

	go s.Stop()
	eventually(t, "the drain", func() bool {
		health, err := s.Try("GET /healthz", nil)
		return err != nil || health.Status == http.StatusServiceUnavailable
	})
	// On a busy machine the drain may be over before this is sent.
	if response, err := s.Try("POST runs", python("pass", "")); err == nil {
		response.Refused(503, "shutting_down")
	}
	equal(t, "the submission", watching.Next(api.ServerVerdict).Result.Status, verdict.Accepted)
	equal(t, "the run that waited for input", typing.Next(api.ServerVerdict).Result.Status, verdict.Cancelled)
	if _, err := watching.Receive(); !websocket.IsCloseError(err, websocket.CloseServiceRestart) {
		t.Errorf("the socket ended with %v", err)
	}
}

func TestStoppingCleanlyNeverCountsAgainstASubmission(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	s := start(t, "--data", data)
	root := s.Root()
	root.Publish("sum", 8)
	id := call[api.Submission](root, "POST submissions", python(slow, "sum")).RunID
	for range 4 {
		ws := s.Holding(root.Token).Dial()
		ws.Send(object{"type": "watch", "id": id})
		ws.Reach(api.PhaseRunning)
		s.Stop()
		s = start(t, "--data", data)
	}
	equal(t, "verdict", call[api.Submission](s.Holding(root.Token), "GET submissions/"+id+"?wait=true", nil).Result.Status, verdict.Accepted)
}
