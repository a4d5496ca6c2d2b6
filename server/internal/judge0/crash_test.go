package judge0_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/datadir"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

// A backup of a running server holds what a crash at that moment would leave.
func TestTokensAndCallbacksOutliveACrash(t *testing.T) {
	t.Parallel()
	delivered := make(chan object, 10)
	listener := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var body object
		_ = json.NewDecoder(r.Body).Decode(&body)
		delivered <- body
	}))
	t.Cleanup(listener.Close)
	hosts := "--judge0-callback-hosts=" + strings.TrimPrefix(listener.URL, "http://")
	data, left := t.TempDir(), filepath.Join(t.TempDir(), "left")
	const sleeper = "import time; time.sleep(39)"
	s := start(t, "--data", data, hosts)
	token := submit(s.Client, program(python, sleeper, "wall_time_limit", 40, "callback_url", listener.URL))
	servertest.Check(t, datadir.Dir(data).Backup(left))

	s = start(t, "--data", left, hosts)
	has(t, answer[object](s.Client, 200, "GET /submissions/"+token+"?fields=*", nil),
		object{"status": part("Internal Error"), "message": part("stopped"), "source_code": sleeper})
	servertest.Eventually(t, "the callback", func() bool { return len(delivered) > 0 })
	has(t, <-delivered, object{"token": token, "status": part("Internal Error")})

	s.Stop()
	if start(t, "--data", left, hosts).Stop(); len(delivered) > 0 {
		t.Error("the callback was sent again")
	}
}
