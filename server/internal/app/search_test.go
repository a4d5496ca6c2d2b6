package app_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/ai/aitest"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

// blindRoutes never read a problem or a run: they are about accounts, or give what the server has before any problem.
// Every other route must give a search an answer, or be closed to it.
const blindRoutes = `
POST /api/v1/users
POST /api/v1/users/{name}/password
POST /api/v1/rosters
POST /api/v1/register
DELETE /api/v1/join-codes/{code}
POST /api/v1/keys
DELETE /api/v1/keys/{name}
GET /api/v1/browser/{name}
`

// A search gathers all that students can get from a server with the problem "secret".
type search struct {
	*servertest.Server
	model *aitest.Server
	// statuses are those that each route has given.
	statuses map[string][]int
	seen     bytes.Buffer
}

// findMarker returns the text around the marker, in any letter case or in base64, as pictures and Judge0's fields are.
func findMarker(text string) string {
	forms := []string{marker}
	for shift := range 3 {
		forms = append(forms, base64.StdEncoding.EncodeToString([]byte(marker[shift:shift+6])))
	}
	folded := strings.ToLower(text)
	for _, form := range forms {
		if at := strings.Index(folded, strings.ToLower(form)); at >= 0 {
			return folded[max(0, at-300) : at+len(form)]
		}
	}
	return ""
}

func (s *search) ask(student client, request string, body any) servertest.Response {
	student.T.Helper()
	response := student.Do(request, body)
	s.statuses[response.Route()] = append(s.statuses[response.Route()], response.Status)
	fmt.Fprintf(&s.seen, "\n%s %v %s", request, response.Header, response.Body)
	if response.Header.Get("Content-Type") == "application/zip" {
		fmt.Fprint(&s.seen, unzip(student.T, response.Body))
	}
	return response
}

// as returns all that one student sees.
func (s *search) as(student client) string {
	s.seen.Reset()
	ws := student.Dial()
	ids := s.sendTelltales(student, ws)
	for _, id := range ids {
		s.ask(student, "POST hints", hintOn(s.model, id))
	}
	eventually(student.T, "insights", func() bool { return student.Do("GET insights/export", nil).Status != http.StatusTooManyRequests })
	for _, question := range s.questions(student) {
		s.ask(student, question.request, question.body)
	}
	token := call[struct{ Token string }](student, "POST /judge0/submissions?wait=true", object{"language_id": 71, "source_code": s.scavenger()}).Token
	for _, request := range []string{"GET /judge0/submissions/batch?fields=*&tokens=%s", "GET /judge0/submissions/%s?fields=*", "DELETE /judge0/submissions/%s"} {
		s.ask(student, fmt.Sprintf(request, token), nil)
	}
	if student.Do("GET problems/mine", nil).Status == http.StatusOK {
		s.ask(student, "POST submissions/"+student.Submit("mine", sum).RunID+"/rejudge", nil)
	}
	key := path.Base(path.Dir(call[api.Problem](student, "GET problems/secret", nil).Attachments[0].URL))
	const signOut = "DELETE /api/v1/sessions/current"
	for _, route := range append(slices.DeleteFunc(s.Routes(), func(route string) bool { return route == signOut }), signOut) {
		for _, request := range fillIn(route, ids, key) {
			s.ask(student, request, "{}")
		}
	}
	return s.seen.String() + ws.Received.String()
}

// sendTelltales returns the IDs of their runs and submissions.
func (s *search) sendTelltales(student client, ws *servertest.Socket) (ids []string) {
	for _, code := range telltales {
		id := call[api.Submission](student, "POST submissions", python(code, "secret")).RunID
		for range 2 { // as it is judged, and from the database
			ws.Send(object{"type": "watch", "id": id})
			cases := ws.Next(api.ServerVerdict).Result.Cases
			equal(student.T, "cases", len(cases), 2)
			s.ask(student, "POST explanations", api.Failure{Case: &cases[1]}).OK()
		}
		ws.Send(run(code, "problem", "secret"))
		ids = append(ids, id, ws.Next(api.ServerVerdict).ID)
		s.ask(student, "POST submissions?wait=true", python(code, "secret")).OK()
		s.ask(student, "POST runs?wait=true", python(code, "secret")).OK()
	}
	s.statuses["GET /api/v1/ws"] = []int{http.StatusSwitchingProtocols}
	return ids
}

// scavenger prints what earlier runs may have left, and the server's own data. Its thread takes it on to the host's Python.
func (s *search) scavenger() string {
	return fmt.Sprintf(`import os, pathlib, threading
def look():
    print(os.environ, [f.read_bytes() for top in (".", %q) for f in pathlib.Path(top).rglob("*.in")], flush=True)
look()
threading.Thread(target=look).start()`, s.Settings.Data)
}

type question struct {
	request string
	body    any
}

// questions are the requests that fillIn cannot guess.
func (s *search) questions(student client) []question {
	echo := func(more object) object {
		more["language"], more["code"], more["problem"] = "python", telltales[0], "secret"
		return more
	}
	scavenger, judge0 := s.scavenger(), object{"language_id": 71, "source_code": "pass"}
	all := []question{
		{"POST runs?wait=true", echo(object{"mode": "trace"})},
		{"POST runs?wait=true", echo(object{"mode": "trace", "test": "1"})},
		{"POST runs?wait=true", echo(object{"mode": "bench", "params": object{"repeats": 1}})},
		{"POST runs?wait=true", echo(object{"mode": "microbench", "params": object{"number": 1}})},
		{"POST runs?wait=true", python(scavenger, "secret")},
		{"POST /judge0/submissions?wait=true&fields=*", judge0},
		{"POST /judge0/submissions/batch", object{"submissions": []object{judge0}}},
		{"POST /codapi/v1/exec", object{"sandbox": "python", "command": "run", "files": object{"": scavenger}}},
		{"POST lint", api.Source{Language: "python", Code: "import checker"}},
		{"GET /judge0/submissions?fields=*", nil},
		{"GET /judge0/languages/71", nil},
		{"GET oembed?url=" + s.URL + "/problems/secret", nil},
		{"GET cards?q=Error", nil},
		{"GET insights/export?format=html", nil},
		{"GET class-insights/export?format=html", nil},
		{"POST problems", api.NewProblem{ID: "mine"}},
		{"PUT problems/mine/package", zipOf(student.T, numbered(2))},
		{"GET /problems/secret", nil},
		{"GET /embed?problem=secret", nil},
	}
	for name, body := range workbenchQuestions() {
		all = append(all, question{"POST problems/secret/" + name, body})
	}
	return all
}

// fillIn returns every way to call a route with what a student knows or can guess.
func fillIn(route string, ids []string, key string) (requests []string) {
	for _, id := range ids {
		for _, file := range []string{"a.png", "tests/1.in", "checker.py", "..%2Ftests%2F1.in"} {
			request := strings.NewReplacer("{name}", "secret", "{id}", id, "{key}", key, "{file}", file).Replace(route)
			requests = append(requests, request, request+"?problem=secret&revision=1")
		}
	}
	slices.Sort(requests)
	return slices.Compact(requests)
}

// checkCoverage fails for a route that has only ever said that the request was wrong, and so has not been searched.
func (s *search) checkCoverage(t *testing.T) {
	for _, route := range s.Routes() {
		answered := slices.ContainsFunc(s.statuses[route], func(status int) bool { return status < http.StatusBadRequest })
		open := slices.ContainsFunc(s.statuses[route], func(status int) bool {
			return status != http.StatusUnauthorized && status != http.StatusForbidden
		})
		if !answered && open && !strings.Contains(blindRoutes, "\n"+route+"\n") {
			t.Errorf("%s gave only %v: add a question that it answers", route, slices.Compact(s.statuses[route]))
		}
	}
}
