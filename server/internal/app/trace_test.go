package app_test

import (
	"net/http"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

func TestTraces(t *testing.T) {
	t.Parallel()
	s := start(t)
	root := s.Root()
	root.Do("PUT problems/echo/package", zipOf(t, map[string]string{
		"statement.md": "# Echo", "samples/1.in": "open\n", "samples/1.out": "open\n", "tests/1.in": marker, "tests/1.out": marker,
	})).OK()
	root.Do("PATCH problems/echo", object{"state": "published"}).OK()
	request := func(more object) object {
		more["mode"], more["language"], more["code"] = "trace", "python", "word = input()\nprint(word)"
		return more
	}
	read := func(v *verdict.Verdict) string {
		t.Helper()
		equal(t, "steps", len(v.Trace.Steps), 3)
		return v.Trace.Steps[1].Edits[0].Put[0].Text
	}

	guest := s.Guest()
	for want, fields := range map[string]object{
		"'given'":  {"stdin": "given"},
		"'open'":   {"problem": "echo", "test": "sample/1"},
		"'second'": {"tests": []object{{"input": "first", "expected": ""}, {"input": "second", "expected": ""}}, "test": "2"},
	} {
		equal(t, "word", read(call[api.Run](guest, "POST runs?wait=true", request(fields)).Result), want)
	}

	socket := guest.Dial()
	socket.Send(request(object{"type": "run"}))
	socket.Send(object{"type": "stdin", "data": "typed\n"})
	equal(t, "word", read(socket.Next(api.ServerVerdict).Result), "'typed'")

	for _, caller := range []client{guest, root} {
		caller.Do("POST runs", request(object{"problem": "echo", "test": "1"})).Refused(http.StatusBadRequest, "test_not_found")
	}
	guest.Do("POST runs", request(object{"test": "1"})).Refused(http.StatusBadRequest, "invalid_request")
	guest.Do("POST runs", object{"mode": "trace", "language": "js", "code": "1"}).Refused(http.StatusBadRequest, "not_traceable")
}
