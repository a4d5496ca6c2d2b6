//go:build soak

package main

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	mathrand "math/rand/v2"
	"strings"
	"testing/fstest"

	"github.com/gorilla/websocket"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/codapi"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

type (
	person = servertest.Client
	object = servertest.Object
)

// An activity is something that a person does, so many times in a round.
type activity struct {
	name  string
	times int
	do    func(person)
}

func (k *soak) activities() []activity {
	all := []activity{
		{"checker", 10, useChecker}, {"trace", 10, traceRun}, {"Judge0", 10, callJudge0}, {"codapi", 10, callCodapi},
		{"upload", 2, k.uploadAndRejudge}, {"revise", 1, k.revise},
	}
	// Compiled languages come less often, as they cost so much more.
	for _, p := range []struct {
		program
		times int
	}{{python, 10}, {javaScript, 10}, {c, 2}, {cpp, 1}, {java, 1}} {
		for name, do := range map[string]func(person, program){
			"tests": runTests, "submit": k.submit, "type": typeInput, "cancel": cancelRun, "drop": dropSocket,
		} {
			all = append(all, activity{p.language + " " + name, p.times, func(c person) { do(c, p.varied()) }})
		}
	}
	for name, t := range tempers {
		for _, p := range []program{oneOf(python, javaScript), oneOf(c, cpp, java)} {
			all = append(all, activity{p.language + " " + name, 1, func(c person) { misbehave(c, t.in(p), t.want) }})
		}
	}
	return all
}

func oneOf[T any](choices ...T) T { return choices[mathrand.IntN(len(choices))] }

func wantStatus(c person, got *verdict.Verdict, want verdict.Status) {
	c.T.Helper()
	if got == nil || got.Status != want {
		text, _ := json.Marshal(got) // it came as JSON
		c.T.Fatalf("want %s, got %.600s … %s", want, text, text[max(len(text)-400, 0):])
	}
}

func wantOutput(c person, got, want string) {
	c.T.Helper()
	if got != want {
		c.T.Errorf("the program printed %q, want %q", got, want)
	}
}

func finish(c person, request api.RunRequest) *verdict.Verdict {
	return servertest.Call[api.Run](c, "POST runs?wait=true", request).Result
}

func runTests(c person, p program) {
	wantStatus(c, finish(c, p.request(sums(1+mathrand.IntN(5)))), verdict.Accepted)
}

func misbehave(c person, p program, want verdict.Status) {
	request := p.request(sums(1))
	request.Limits = &api.Limits{MemoryMB: new(int64(64))}
	if want == verdict.TimeLimitExceeded {
		request.Limits.TimeMS = new(int64(200))
	}
	wantStatus(c, finish(c, request), want)
}

func useChecker(c person) {
	request := python.varied().request(sums(3))
	request.Checker = oneOf(
		&api.Checker{Language: "python", Code: "def check(i, out, answer): return {'score': 0.5 * (out == answer)}"},
		&api.Checker{Language: "javascript", Code: "function check(i, out, answer) { return {score: 0.5 * (out == answer)} }"},
	)
	wantStatus(c, finish(c, request), verdict.Partial)
}

func traceRun(c person) {
	result := finish(c, api.RunRequest{Source: api.Source{Language: "python", Code: fmt.Sprintf(tracedProgram, 1, mathrand.Int())}, Mode: api.ModeTrace})
	wantStatus(c, result, verdict.OK)
	wantOutput(c, result.Cases[0].Stdout, "[1, 2, 3, 5, 7, 8, 9] 5\n")
	if result.Trace == nil || len(result.Trace.Steps) < 50 {
		c.T.Errorf("the trace is %+v", result.Trace)
	}
}

// Each caller has a text of its own to print, so that an answer meant for another shows.
func callJudge0(c person) {
	text := rand.Text()
	request := object{"language_id": 71, "source_code": "print(input())", "stdin": text}
	wantOutput(c, servertest.Call[struct{ Stdout string }](c, "POST /judge0/submissions?wait=true", request).Stdout, text+"\n")
}

func callCodapi(c person) {
	text := rand.Text()
	request := codapi.Request{Sandbox: "javascript", Command: "run", Files: map[string]string{"": "console.log('" + text + "')"}}
	wantOutput(c, servertest.Call[struct{ Stdout string }](c, "POST /codapi/v1/exec", request).Stdout, text+"\n")
}

// startLive returns once the program is running, and so about to wait for input.
func startLive(c person, p program) (ws *servertest.Socket, id string) {
	ws = c.Dial()
	ws.Send(object{"type": "run", "language": p.language, "code": p.code})
	id = ws.Next(api.ServerStatus).ID
	ws.Reach(api.PhaseRunning)
	return ws, id
}

func typeSum(c person, ws *servertest.Socket) {
	n := mathrand.IntN(1e9)
	ws.Send(object{"type": "stdin", "data": fmt.Sprint(n)})
	ws.Send(object{"type": "stdin", "data": " 1\n"})
	ws.Send(object{"type": "eof"})
	messages := ws.Until(api.ServerVerdict)
	wantStatus(c, messages[len(messages)-1].Result, verdict.OK)
	wantOutput(c, servertest.Output(messages), fmt.Sprintln(n+1))
}

func typeInput(c person, p program) {
	ws, _ := startLive(c, p)
	typeSum(c, ws)
}

// cancelRun stops a program as it waits for input, or wherever it has got to: the queue, the compiler or its sleep.
func cancelRun(c person, p program) {
	if oneOf(true, false) {
		ws, _ := startLive(c, p)
		ws.Send(object{"type": "cancel"})
		wantStatus(c, ws.Next(api.ServerVerdict).Result, verdict.Cancelled)
		return
	}
	id := servertest.Call[api.Run](c, "POST runs", tempers["sleep"].in(p).request(nil)).RunID
	wantStatus(c, servertest.Call[api.Run](c, "POST runs/"+id+"/cancel", nil).Result, verdict.Cancelled)
}

// dropSocket closes a socket, loses it for good, or resumes its run on another before losing it.
func dropSocket(c person, p program) {
	ws, id := startLive(c, p)
	switch oneOf("close", "lose", "resume") {
	case "close":
		servertest.Check(c.T, ws.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")))
	case "lose":
		servertest.Check(c.T, ws.Close())
	case "resume":
		next := c.Dial()
		next.Send(object{"type": "watch", "id": id})
		next.Reach(api.PhaseRunning)
		servertest.Check(c.T, ws.Close())
		typeSum(c, next)
		return
	}
	wantStatus(c, servertest.Call[api.Run](c, "GET runs/"+id+"?wait=true", nil).Result, verdict.Cancelled)
}

// submit watches for the verdict, or drops its socket and leaves that to the check at the end.
func (k *soak) submit(c person, p program) {
	want := oneOf(verdict.Accepted, verdict.WrongAnswer)
	if want == verdict.WrongAnswer {
		p = tempers["wrong"].in(p)
	}
	guest := c.Guest()
	id := servertest.Call[api.Submission](guest, "POST submissions", api.SubmissionRequest{Problem: "sum", Source: p.source()}).RunID
	k.expect(id, want)
	ws := guest.Dial()
	ws.Send(object{"type": "watch", "id": id})
	if oneOf(true, false) {
		wantStatus(c, ws.Next(api.ServerVerdict).Result, want)
	}
}

// revise replaces the problem that others are submitting to.
func (k *soak) revise(c person) {
	files := sumProblem("tests")
	files["statement.md"] = &fstest.MapFile{Data: []byte(rand.Text())}
	k.root(c).Do("PUT problems/sum/package", zipped(c, files)).OK()
}

// uploadAndRejudge publishes a problem with a mistake in a test, and mends it after a student has fallen victim.
func (k *soak) uploadAndRejudge(c person) {
	root, guest, problem := k.root(c), c.Guest(), strings.ToLower(rand.Text())
	files := sumProblem("tests")
	mended := zipped(c, files)
	files["tests/7.out"].Data = []byte("mistake\n")
	root.Do("PUT problems/"+problem+"/package", mended[:len(mended)/2]).Refused(400, "invalid_problem")
	root.Do("PUT problems/"+problem+"/package", zipped(c, files)).OK()
	root.Do("PATCH problems/"+problem, object{"state": api.ProblemPublished}).OK()
	work := guest.Submit(problem, python.varied().code)
	wantStatus(c, work.Result, verdict.WrongAnswer)
	root.Do("PUT problems/"+problem+"/package", mended).OK()
	root.Do("POST problems/"+problem+"/rejudge", nil).OK()
	k.expect(work.RunID, verdict.Accepted)
	servertest.Eventually(c.T, "the rejudge", func() bool {
		work = servertest.Call[api.Submission](guest, "GET submissions/"+work.RunID, nil)
		return !work.Rejudging
	})
	wantStatus(c, work.Result, verdict.Accepted)
}

func zipped(c person, files fstest.MapFS) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	servertest.Check(c.T, archive.AddFS(files))
	servertest.Check(c.T, archive.Close())
	return packed.Bytes()
}
