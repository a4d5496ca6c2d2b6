package app_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/ai/aitest"
	"github.com/tryout-judge/tryout/server/internal/api"
)

func TestTwentyHeldSubmissionsLeaveRoomForOneMore(t *testing.T) {
	t.Parallel()
	model := aitest.Start(t, aitest.Raw(http.StatusServiceUnavailable, ""))
	root := start(t, model.Flags("--ai-review", "--submits-per-minute=100")...).Root()
	root.Publish("sum", 1)
	student := root.Enrol("student", api.RoleUser)
	for i := range 21 {
		id := call[api.Submission](student, "POST submissions", python(fmt.Sprint(sum, " # ", i), "sum")).RunID
		ws := student.Dial()
		ws.Send(object{"type": "watch", "id": id})
		for delayed := false; !delayed; {
			delayed = ws.Next(api.ServerStatus).Delayed
		}
		if err := ws.Close(); err != nil {
			t.Fatal(err)
		}
	}
	student.Do("POST submissions", python(sum, "sum")).Refused(http.StatusTooManyRequests, "submission_in_progress")
}
