package app_test

import (
	"bytes"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

func TestComparing(t *testing.T) {
	t.Parallel()
	s := start(t)
	request := object{
		"language": "py", "tests": []object{{"input": "1 2", "expected": "3"}}, "params": object{"repeats": 2, "number": 3},
		"solutions": []object{{"name": "wrong", "code": "print(4)"}, {"code": "sum(range(300000))\nprint(3)"}, {"name": "quick", "code": "print(3)"}},
	}
	for mode, want := range map[string]struct{ steps, runs int }{"bench": {7, 2}, "microbench": {17, 15}} {
		request["mode"] = mode
		run := call[api.Run](s.Client, "POST runs?wait=true", request)
		got := run.Result.Comparison.Solutions
		equal(t, mode, []any{run.Progress, got[0].Name, got[0].Statistics.Runs, got[1].Name, got[1].Rank, got[2].Status},
			[]any{api.Progress{Done: want.steps, Total: want.steps}, "quick", want.runs, "2", verdict.MuchSlower, verdict.WrongAnswer})
	}

	ws := s.Dial()
	request["type"], request["mode"], request["params"] = "run", "bench", object{"repeats": 1000}
	ws.Send(request)
	for done := 0; done == 0; {
		done = ws.Next(api.ServerStatus).Done
	}
	ws.Send(object{"type": "cancel"})
	equal(t, "cancelled", ws.Next(api.ServerVerdict).Result.Status, verdict.Cancelled)

	delete(request, "type")
	request["params"] = object{"repeats": 0}
	s.Do("POST runs", request).Refused(400, "invalid_request", "repeats")
	s.Do("POST runs", object{"mode": "bench", "language": "py", "code": "pass"}).Refused(400, "invalid_request", "tests")
	s.Do("POST runs", object{"mode": "bunch", "language": "py", "code": "pass"}).Refused(400, "invalid_request", "mode")
	s.Do("POST runs", object{"language": "py", "code": "pass", "params": object{}}).Refused(400, "invalid_request", "mode")
}

func TestComparingRunsNoHiddenTest(t *testing.T) {
	t.Parallel()
	s := start(t)
	root := s.Root()
	root.Do("PUT problems/secret/package", zipOf(t, map[string]string{
		"statement.md": "# Secret", "samples/1.in": "open\n", "samples/1.out": "open\n", "tests/1.in": marker, "tests/1.out": marker,
		"checker.py": "def check(stdin, stdout, answer):\n    if 'crash' in stdout: raise ValueError('" + marker + "')\n    return stdout == answer\n",
	})).OK()
	root.Do("PATCH problems/secret", object{"state": "published"}).OK()
	request := object{
		"mode": "bench", "problem": "secret", "language": "python", "params": object{"repeats": 2},
		"solutions": []object{{"code": "print('open')"}, {"code": "print('crash')"}},
	}
	run := call[api.Run](s.Client, "POST runs?wait=true", request)
	got := run.Result.Comparison.Solutions
	equal(t, "placings", []any{got[0].Statistics.Runs, got[1].Status}, []any{2, verdict.SystemError})
	if body := s.Do("GET runs/"+run.RunID, nil).OK().Body; bytes.Contains(body, []byte(marker)) {
		t.Errorf("leaked: %s", body)
	}
}
