package judge0_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func batchOf(size int, submission object) object {
	return object{"submissions": slices.Repeat([]object{submission}, size)}
}

func TestABatchIsChargedWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	s := start(t, "--runs-per-minute=20")
	root, quick := s.Root(), program(python, "pass")
	same(t, len(answer[[]object](application(s, root), 201, "POST /submissions/batch", batchOf(20, quick))), 20)
	root.Do("POST /judge0/submissions/batch", batchOf(20, quick)).Refused(429, "")

	few := start(t, "--runs-per-minute=3")
	has(t, answer[object](few.Client, 200, "GET /config_info", nil), object{"max_submission_batch_size": 3})
	few.Do("POST runs", servertest.Python("pass", "")).OK()
	answer[[]object](few.Client, 201, "POST /submissions/batch", batchOf(1, quick))
	refused := few.Do("POST /judge0/submissions/batch", batchOf(3, quick))
	if wait, _ := strconv.Atoi(refused.Header.Get("Retry-After")); refused.Status != 429 || wait <= 20 {
		t.Errorf("the answer is %d with a wait of %d s, want 429 and the time that two runs take to come back", refused.Status, wait)
	}
	submit(few.Client, quick)
}

func TestAFullQueue(t *testing.T) {
	t.Parallel()
	s := start(t, "--max-active-runs=2", "--runs-per-minute=3").Client
	same(t, answer[object](s, 503, "POST /submissions/batch", batchOf(3, program(python, "pass"))), object{"error": "queue is full"})
	answer[[]object](s, 201, "POST /submissions/batch", batchOf(2, program(python, "pass")))
}

func TestOtherSites(t *testing.T) {
	t.Parallel()
	s := start(t, "--embed-origins=https://course.example.edu")
	page := s.With("Origin", "https://course.example.edu")
	same(t, page.Do("OPTIONS /judge0/submissions/", nil).OK().Header.Get("Access-Control-Allow-Headers"), "Authorization, *")
	submit(page, program(python, "pass"))
	has(t, answer[object](s.With("Origin", "https://example.com"), 403, "POST /submissions", program(python, "pass")), object{"error": part("--embed-origins")})
	answer[object](application(s, s.Root()).With("Origin", "https://course.example.edu"), 403, "POST /submissions", program(python, "pass"))
}

func TestTokensOutliveARestart(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	s := start(t, "--data", data)
	finished := submit(s.Client, program(python, "print(1)"))
	await(s.Client, finished)
	unfinished := submit(s.Client, program(python, "import time; time.sleep(39)", "wall_time_limit", 40))
	s.Stop()

	s = start(t, "--data", data)
	has(t, answer[object](s.Client, 200, "GET /submissions/"+finished, nil), object{"stdout": "1\n"})
	has(t, answer[object](s.Client, 200, "GET /submissions/"+unfinished, nil), object{"status": part("Internal Error"), "message": part("stopped")})
	s.Stop()

	answer[object](start(t, "--data", data, "--judge0-keep-time=1ms").Client, 404, "GET /submissions/"+finished, nil)
}

func TestAFloodPushesOutOnlyItsOwn(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	s := start(t, "--data", data, "--judge0-keep-mb=1")
	flooder := s.Root().Enrol("flooder", api.RoleUser)
	modest := submit(s.Client, program(python, "print(1)"))
	await(s.Client, modest)
	var tokens []string
	for range 8 {
		tokens = append(tokens, submit(flooder, program(python, "pass", "stdin", strings.Repeat("x", 200<<10))))
		await(flooder, tokens[len(tokens)-1])
	}
	servertest.Eventually(t, "the oldest to go", func() bool { return s.Do("GET /judge0/submissions/"+tokens[0], nil).Status == 404 })
	answer[object](s.Client, 200, "GET /submissions/"+tokens[7], nil)
	answer[object](s.Client, 200, "GET /submissions/"+modest, nil)
}

func TestCallbacks(t *testing.T) {
	t.Parallel()
	var strays, flaky, broken atomic.Int64
	unlisted := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strays.Add(1) }))
	defer unlisted.Close()
	delivered := make(chan object, 1)
	listed := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/moved":
			http.Redirect(w, r, unlisted.URL, http.StatusTemporaryRedirect)
		case r.URL.Path == "/broken":
			broken.Add(1)
			w.WriteHeader(http.StatusBadGateway)
		case flaky.Add(1) == 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			body := object{"method": r.Method}
			_ = json.NewDecoder(r.Body).Decode(&body)
			delivered <- body
		}
	}))
	defer listed.Close()
	host := strings.TrimPrefix(listed.URL, "http://")
	s := start(t, "--judge0-callback-hosts", host)

	for _, address := range []string{unlisted.URL, strings.Replace(unlisted.URL, "//", "//"+host+"@", 1), "ftp://" + host, host} {
		has(t, answer[object](s.Client, 422, "POST /submissions", program(python, "pass", "callback_url", address)), object{"callback_url": part("")})
	}
	token := submit(s.Client, program(python, "print(1)", "callback_url", listed.URL+"/flaky"))
	submit(s.Client, program(python, "pass", "callback_url", listed.URL+"/moved?key=hush"))
	submit(s.Client, program(python, "pass", "callback_url", listed.URL+"/broken"))
	select {
	case body := <-delivered:
		has(t, body, object{"method": "PUT", "token": token, "stdout": "MQo=\n", "status": part("Accepted")})
	case <-time.After(2 * time.Minute):
		t.Fatal("no callback came")
	}
	servertest.Eventually(t, "both failures", func() bool {
		return strings.Contains(s.Log(), "answered 307") && strings.Contains(s.Log(), "answered 502")
	})
	same(t, []any{strays.Load(), broken.Load(), strings.Contains(s.Log(), "hush")}, []any{0, 3, false})
}
