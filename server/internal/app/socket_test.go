package app_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func run(code string, more ...string) object {
	message := object{"type": "run", "language": "python", "code": code}
	for pair := range slices.Chunk(more, 2) {
		message[pair[0]] = pair[1]
	}
	return message
}

func TestSocketLiveInput(t *testing.T) {
	t.Parallel()
	ws := start(t).Dial()
	ws.Send(run("import sys\nprint('Hi', input('Name? '))\nprint(len(sys.stdin.read()), file=sys.stderr)"))
	var phases []api.Phase
	messages := ws.Until(api.ServerOutput)
	for _, message := range messages[:len(messages)-1] {
		phases = append(phases, message.Status)
	}
	equal(t, "phases", slices.Compact(phases), []api.Phase{api.PhasePending, api.PhaseCompiling, api.PhaseRunning})
	equal(t, "prompt", servertest.Output(messages), "Name? ")
	ws.Send(object{"type": "stdin", "data": "Ада\n"})
	ws.Send(object{"type": "stdin", "data": "abc"})
	ws.Send(object{"type": "eof"})
	messages = ws.Until(api.ServerVerdict)
	equal(t, "output", servertest.Output(messages), "Hi Ада\n3\n")
	equal(t, "last stream", messages[len(messages)-3].Stream, "stderr")
	equal(t, "status", messages[len(messages)-1].Result.Status, verdict.OK)

	ws.Send(run("import sys; print(sys.stdin.read())", "stdin", "given"))
	equal(t, "output with prepared input", servertest.Output(ws.Until(api.ServerVerdict)), "given\n")
	ws.Send(run("input()"))
	ws.Send(object{"type": "cancel"})
	equal(t, "status", ws.Next(api.ServerVerdict).Result.Status, verdict.Cancelled)
}

func TestSocketCarriesManyWaitingRuns(t *testing.T) {
	t.Parallel()
	const count = 200
	s := start(t)
	ws := s.Dial()
	for i := range count {
		ws.Send(run("print(input('?') * 2)", "ref", strconv.Itoa(i)))
	}
	for range count {
		ws.Next(api.ServerOutput)
	}
	equal(t, "another's run", call[api.Run](s.Client, "POST runs?wait=true", python("pass", "")).Result.Status, verdict.OK)
	for i := range count {
		ws.Send(object{"type": "stdin", "ref": strconv.Itoa(i), "data": strconv.Itoa(i) + "\n"})
	}
	for range count {
		last := ws.Next(api.ServerVerdict)
		equal(t, "output", last.Result.Cases[0].Stdout, "?"+last.Ref+last.Ref+"\n")
	}
}

func TestWatchAfterReconnectingMissesNothing(t *testing.T) {
	t.Parallel()
	s := start(t, "--reconnect-time=2m")
	first := s.Dial()
	first.Send(run("input('one ')\nprint('two', end=' ')\nprint(input())"))
	seen := first.Next(api.ServerOutput)
	first.Send(object{"type": "stdin", "data": "\n"})
	first.Next(api.ServerOutput) // and lost on the way
	check(t, first.Close())

	second := s.Dial()
	second.Send(object{"type": "watch", "id": seen.ID, "after": seen.Seq})
	second.Send(object{"type": "stdin", "id": seen.ID, "data": "three\n"})
	equal(t, "the rest", servertest.Output(second.Until(api.ServerVerdict)), "two three\n")
	second.Send(object{"type": "watch", "id": seen.ID})
	equal(t, "the whole", servertest.Output(second.Until(api.ServerVerdict)), "one two three\n")
	second.Send(object{"type": "watch", "id": seen.ID, "after": 1000})
	equal(t, "messages after the end", len(second.Until(api.ServerVerdict)), 1)
}

func TestRunOfAClientThatGoesIsCancelled(t *testing.T) {
	t.Parallel()
	for grace, leave := range map[string]func(*servertest.Socket) error{
		"50ms": func(ws *servertest.Socket) error { return ws.Close() },
		"1h": func(ws *servertest.Socket) error {
			return ws.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseGoingAway, ""))
		},
	} {
		s := start(t, "--reconnect-time="+grace)
		ws := s.Dial()
		ws.Send(run("input('?')"))
		id := ws.Next(api.ServerOutput).ID
		check(t, leave(ws))
		equal(t, "status", call[api.Run](s.Client, "GET runs/"+id+"?wait=true", nil).Status, api.RunCancelled)
	}
}

func TestClientThatStopsReadingHoldsUpNothing(t *testing.T) {
	t.Parallel()
	s := start(t)
	ws := s.Dial()
	ws.Send(run("for _ in range(3000): print('€' * 1000)"))
	id := ws.Next(api.ServerStatus).ID
	equal(t, "status", call[api.Run](s.Client, "GET runs/"+id+"?wait=true", nil).Result.Status, verdict.OK)

	messages := ws.Until(api.ServerVerdict)
	if servertest.Output(messages) != strings.Repeat(strings.Repeat("€", 1000)+"\n", 3000) {
		t.Error("the output is not what was printed")
	}
	if len(messages) > 1500 {
		t.Errorf("3000 lines came in %d messages", len(messages))
	}
}

func TestNoVerdictIsLoadedForAClientThatDoesNotRead(t *testing.T) {
	t.Parallel()
	root := start(t).Root()
	root.Publish("sum", 16)
	large := root.Submit("sum", `print("x" * 60_000)`).RunID
	ws := root.Dial()
	for range 60 { // several times what the system's buffers hold
		ws.Send(object{"type": "watch", "id": large})
	}
	ws.Send(run("input()"))
	time.Sleep(2 * time.Second)
	equal(t, "runs begun behind the unread verdicts", call[api.Load](root, "GET queue", nil).Active, 0)
}

func TestSocketSurvivesBadMessages(t *testing.T) {
	t.Parallel()
	ws := start(t, "--request-mb=1").Dial()
	for _, c := range [][2]string{
		{`not json`, "invalid_json"},
		{`{"type": "dance"}`, "unknown_type"},
		{`{"type": "stdin", "data": "x"}`, "no_run"},
		{`{"type": "watch", "id": "NOTHING"}`, "run_not_found"},
		{`{"type": "auth", "token": "nonsense"}`, "invalid_token"},
		{`{"type": "run", "language": "cobol", "code": "x"}`, "unknown_language"},
		{`{"type": "run", "code": "` + strings.Repeat("x", 21<<20) + `"}`, "body_too_large"},
	} {
		check(t, ws.WriteMessage(websocket.TextMessage, []byte(c[0])))
		equal(t, "code", ws.Next(api.ServerError).Error.Code, c[1])
	}
	ws.Send(run("pass", "ref", "mine", "surprise", "!"))
	equal(t, "ref of the error", ws.Next(api.ServerError).Ref, "mine")

	ws.Send(run("pass", "ref", strings.Repeat("x", 1<<20)))
	equal(t, "length of a long ref in its refusal", len(ws.Next(api.ServerError).Ref), 400)

	ws.Send(run("import time; time.sleep(20)"))
	ws.Send(object{"type": "stdin", "data": strings.Repeat("x", 2<<20)})
	equal(t, "code", ws.Next(api.ServerError).Error.Code, "stdin_full")
	ws.Send(run("print(1)"))
	equal(t, "the next run", ws.Next(api.ServerVerdict).Result.Status, verdict.OK)
}
