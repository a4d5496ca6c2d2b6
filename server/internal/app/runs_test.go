package app_test

import (
	"bytes"
	"context"
	"encoding/json"
	"math"
	"net/http"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

func TestRunKinds(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.Root().Publish("sum", 3)
	tests := []object{{"input": "1 2", "expected": "3"}, {"input": "2 2", "expected": "5"}}
	for name, c := range map[string]struct {
		request object
		status  verdict.Status
		total   int
		stdout  string
	}{
		"free":       {object{"language": "py", "code": sum, "stdin": "1 2"}, verdict.OK, 1, "3\n"},
		"no stdin":   {object{"language": "python", "code": "import sys; print(len(sys.stdin.read()))"}, verdict.OK, 1, "0\n"},
		"javascript": {object{"language": "js", "code": "console.log(6 * 7)"}, verdict.OK, 1, "42\n"},
		"compiled":   {object{"language": "c", "code": "#include <stdio.h>\nint main(void) { puts(\"hi\"); }"}, verdict.OK, 1, "hi\n"},
		"files": {object{"language": "python", "files": []api.File{
			{Name: "helper.py", Content: "x = 5"}, {Name: "main.py", Content: "import helper; print(helper.x)"},
		}}, verdict.OK, 1, "5\n"},
		"own tests": {object{"language": "python", "code": sum, "tests": tests}, verdict.WrongAnswer, 2, "3\n"},
		"compare": {object{
			"language": "python", "code": "print(0.3333333333)", "compare": "real_number", "tests": []object{{"expected": "0.33333333"}},
		}, verdict.Accepted, 1, "0.3333333333\n"},
		"checker": {object{
			"language": "python", "code": sum, "tests": tests, "checker": object{"language": "js", "code": "return stdout > 2"},
		}, verdict.Accepted, 2, "3\n"},
		"visible tests": {object{"language": "python", "code": sum, "problem": "sum"}, verdict.Accepted, 1, "1\n"},
		"limits":        {object{"language": "python", "code": "while True: pass", "limits": object{"time_ms": 20}}, verdict.TimeLimitExceeded, 1, ""},
	} {
		run := call[api.Run](s.Client, "POST runs?wait=true", c.request)
		equal(t, name+": state", []any{run.Status, run.Progress}, []any{api.RunDone, api.Progress{Done: c.total, Total: c.total}})
		equal(t, name+": result", []any{run.Result.Status, run.Result.Cases[0].Stdout}, []any{c.status, c.stdout})
	}
}

func TestCallerSeesWhyTheirOwnCheckerFailed(t *testing.T) {
	t.Parallel()
	run := start(t).Do("POST runs?wait=true", object{
		"language": "python", "code": "print(1)", "tests": []object{{"expected": "1"}},
		"checker": object{"language": "python", "code": "def check(i, o, a): raise ValueError('my own mistake')"},
	}).OK()
	if !bytes.Contains(run.Body, []byte(`"SE"`)) || !bytes.Contains(run.Body, []byte("my own mistake")) {
		t.Errorf("got %s", run.Body)
	}
}

func TestPollAndCancel(t *testing.T) {
	t.Parallel()
	s := start(t, "--max-active-runs=1")
	sleeper := python("import time; time.sleep(20)", "")
	equal(t, "status", s.Do("POST runs?wait=true", python("pass", "")).Status, 200)
	started := s.Do("POST runs", sleeper)
	equal(t, "status", started.Status, 202)
	var run api.Run
	check(t, json.Unmarshal(started.Body, &run))
	eventually(t, "the run to start", func() bool { return call[api.Run](s.Client, "GET runs/"+run.RunID, nil).Status == api.RunRunning })
	s.Do("POST runs", sleeper).Refused(429, "too_many_runs")

	for range 2 {
		run = call[api.Run](s.Client, "POST runs/"+run.RunID+"/cancel", nil)
		equal(t, "cancelled run", []any{run.Status, run.Result.Status}, []any{api.RunCancelled, verdict.Cancelled})
	}
	s.Do("POST runs?wait=true", python("pass", "")).OK()
}

func TestClientThatLeavesWhileWaitingFreesItsRun(t *testing.T) {
	t.Parallel()
	s := start(t)
	root := s.Root()
	ctx, leave := context.WithCancel(t.Context())
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.URL+"/api/v1/runs?wait=true",
		strings.NewReader(`{"language": "python", "code": "import time; time.sleep(20)"}`))
	check(t, err)
	go http.DefaultClient.Do(request) //nolint:errcheck // it never gets an answer
	eventually(t, "the run to start", func() bool { return call[api.Load](root, "GET queue", nil).Active == 1 })
	leave()
	eventually(t, "the run to be cancelled", func() bool {
		return bytes.Contains(s.Do("GET /metrics", nil).Body, []byte(`tryout_jobs_total{class="run",status="CANCELLED"} 1`))
	})
}

func TestBadInput(t *testing.T) {
	t.Parallel()
	s := start(t, "--request-mb=1")
	with := func(name string, value any) object { return object{"language": "python", "code": "pass", name: value} }
	named := func(name string) object { return object{"language": "python", "files": []api.File{{Name: name}}} }
	for _, c := range []struct {
		body    any
		status  int
		code    string
		mention string
	}{
		{"", 400, "invalid_json", "nothing"},
		{`{"language": `, 400, "invalid_json", "ends too soon"},
		{`{language}`, 400, "invalid_json", "byte 2"},
		{`[]`, 400, "invalid_json", "object"},
		{`{} {}`, 400, "invalid_json", "more text"},
		{`{"tests":` + strings.Repeat("[", 100_000), 400, "invalid_json", "depth"},
		{`null`, 400, "specify_code", "code or files"},
		{with("code", 7), 400, "invalid_request", "code must be a string"},
		{with("stdim", 7), 400, "invalid_request", `unknown field "stdim"`},
		{with("language", "cobol"), 400, "unknown_language", "python"},
		{with("code", strings.Repeat("#", 128<<10+1)), 413, "source_too_large", "128 KiB"},
		{with("code", strings.Repeat("#", 21<<20)), 413, "body_too_large", "KiB"},
		{with("stdin", strings.Repeat("1", 1<<20+1)), 413, "input_too_large", "1048576"},
		{with("tests", make([]api.Test, 201)), 413, "too_many_tests", "200"},
		{with("tests", []api.Test{{Name: "2"}, {}}), 400, "invalid_request", "Test 2"},
		{with("files", []api.File{{Name: "a.py"}}), 400, "invalid_request", "only one"},
		{named("../main.py"), 400, "invalid_files", "../main.py"},
		{named("/main.py"), 400, "invalid_files", "/main.py"},
		{with("limits", object{"time_ms": 0}), 400, "invalid_limits", "above zero"},
		{with("limits", object{"memory_mb": -1}), 400, "invalid_limits", "above zero"},
		{with("limits", object{"time_ms": math.MaxInt64}), 400, "invalid_limits", "20000 ms"},
		{with("limits", object{"memory_mb": 1 << 44}), 400, "invalid_limits", "1024 MiB"},
		{with("limits", object{"time_ms": 1.5}), 400, "invalid_request", "whole number"},
		{with("compare", "default"), 400, "invalid_request", "need tests"},
		{object{"language": "python", "code": "pass", "tests": []api.Test{{}}, "compare": "vibes"}, 400, "invalid_compare", "vibes"},
		{object{"language": "python", "code": "pass", "tests": []api.Test{{}}, "checker": api.Checker{Language: "c"}}, 400, "invalid_checker", "python"},
		{object{"language": "python", "code": "pass", "problem": "sum", "limits": object{}}, 400, "invalid_request", "its own"},
		{with("problem", "nowhere"), 404, "problem_not_found", "nowhere"},
	} {
		s.Do("POST runs", c.body).Refused(c.status, c.code, c.mention)
	}
	s.Do("POST runs?wait=soon", with("stdin", "")).Refused(400, "invalid_request", "true or false")
	s.Do("GET runs/UNKNOWN", nil).Refused(404, "run_not_found")
	s.Do("PUT runs", nil).Refused(405, "method_not_allowed", "POST")
	s.Do("GET nothing", nil).Refused(404, "not_found")
	s.Do("GET ws", nil).Refused(400, "not_a_websocket")
	s.Holding("tryout_guest.ME.forged").Do("POST runs", with("stdin", "")).Refused(401, "invalid_token")
	equal(t, "the next run", call[api.Run](s.Client, "POST runs?wait=true", with("stdin", "")).Result.Status, verdict.OK)
}
