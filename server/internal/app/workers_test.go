package app_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/remote/natstest"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func TestWorkersDoAllThatTheServerWould(t *testing.T) {
	t.Parallel()
	cluster, checkout := natstest.New(t), t.TempDir()
	timed := fstest.MapFS{}
	for name, content := range map[string]string{
		"problem.yaml": "name: Timed\n", "data/secret/1.in": "1 2\n", "data/secret/1.ans": "3\n", "submissions/accepted/a.py": sum,
	} {
		timed["timed/"+name] = &fstest.MapFile{Data: []byte(content)}
	}
	check(t, os.CopyFS(checkout, timed))
	s := start(t, append(cluster.Flags("server"), "--problems", checkout)...)
	root := s.Root()
	root.Publish("sum", 2)
	unserved := func() (ids []string) {
		for _, l := range call[api.Languages](s.Client, "GET languages", nil).Languages {
			if l.NoWorker && l.Available {
				ids = append(ids, l.ID)
			}
		}
		return ids
	}

	equal(t, "the languages with no worker", unserved(), []string{"python", "javascript", "c", "cpp", "java"})
	waiting := call[api.Submission](root, "POST submissions", python(sum, "sum"))
	eventually(t, "the student to be told", func() bool { return call[api.Submission](root, "GET submissions/"+waiting.RunID, nil).NoWorker })
	ws := s.Dial()
	ws.Send(object{"type": "run", "language": "python", "code": "print(1)"})
	for told := false; !told; {
		told = ws.Next(api.ServerStatus).NoWorker
	}
	s.Do("GET problems/timed", nil).Refused(404, "problem_not_found")

	cluster.Work(cluster.WorkerOptions(false))
	judged := call[api.Submission](root, "GET submissions/"+waiting.RunID+"?wait=true", nil)
	equal(t, "the submission", []any{judged.Result.Status, judged.NoWorker}, []any{verdict.Accepted, false})
	equal(t, "the output", servertest.Output(ws.Until(api.ServerVerdict)), "1\n")
	eventually(t, "the time limit to be derived", func() bool { return s.Do("GET problems/timed", nil).Status == 200 })
	equal(t, "the complaints", strings.Count(s.Log(), "could not be updated"), 1)
	equal(t, "the languages with no worker", unserved(), []string{"c", "cpp", "java"})
	equal(t, "the worker's languages", call[api.Workers](root, "GET workers", nil).Workers[0].Languages, []string{"python", "javascript"})

	draft := api.Tentative{Draft: api.Edit{Revision: 1, Write: []api.ProblemFile{{Name: "solutions/accepted/b.py", Content: "print(7)"}}}}
	outputs := call[api.Outputs](root, "POST problems/sum/outputs", api.SolutionRequest{Tentative: draft, Solution: "solutions/accepted/b.py"})
	equal(t, "the studio's outputs", []any{len(outputs.Files), outputs.Files[0].Content}, []any{2, "7\n"})
	engines := call[api.Engines](root, "GET engines", nil).Engines
	equal(t, "the engines' faults", []string{engines[0].Fault, engines[1].Fault}, []string{"", "no connected worker can run C"})

	for _, mode := range []string{"bench", "microbench"} {
		compared := call[api.Run](s.Client, "POST runs?wait=true", object{
			"mode": mode, "language": "py", "problem": "sum", "params": object{"repeats": 2},
			"solutions": []object{{"name": "wrong", "code": "print(4)"}, {"name": "right", "code": sum}},
		}).Result.Comparison.Solutions
		equal(t, mode, []any{compared[0].Name, compared[0].Status, compared[1].Status}, []any{"right", verdict.Accepted, verdict.WrongAnswer})
	}

	traced := call[api.Run](s.Client, "POST runs?wait=true", object{"mode": "trace", "language": "python", "code": "a = 1\nprint(a)"})
	equal(t, "whether the trace has steps", len(traced.Result.Trace.Steps) > 1, true)

	// The worker learns of a language from the server alone.
	root.Do("PUT language-definitions/snake", object{
		"name": "Snake", "extensions": []string{".py"}, "main": "main.py", "run": "python3 {src}", "guest": "python", "guest_factor": 3,
	}).OK()
	snake := object{"language": "snake", "code": "print(2)"}
	equal(t, "a new language's output", call[api.Run](s.Client, "POST runs?wait=true", snake).Result.Cases[0].Stdout, "2\n")
	root.Do("PUT language-definitions/javascript", object{
		"name": "JavaScript", "extensions": []string{".js"}, "main": "main.js", "run": "node {src}", "disabled": true,
	}).OK()
	eventually(t, "the worker to drop JavaScript", func() bool {
		return strings.Join(call[api.Workers](root, "GET workers", nil).Workers[0].Languages, " ") == "python snake"
	})
}

func TestASubmissionWaitsForItsTimeLimitAfterARestart(t *testing.T) {
	t.Parallel()
	cluster := natstest.New(t)
	flags := append(cluster.Flags("server"), "--data", t.TempDir())
	s, stopWorker := start(t, flags...), cluster.Work(cluster.WorkerOptions(false))
	root := s.Root()
	root.Publish("sum", 2)
	eventually(t, "the worker", func() bool { return call[api.Load](root, "GET queue", nil).Threads > 0 })
	root.Do("PATCH problems/sum/files", api.Edit{Revision: 1, Write: []api.ProblemFile{
		{Name: "problem.toml", Content: "[calibration]\nmultiplier = 2\nresolution_ms = 1000\n"}, {Name: "solutions/accepted/a.py", Content: sum},
	}}).OK()
	equal(t, "the first verdict", root.Submit("sum", sum).Result.Status, verdict.Accepted)
	stopWorker()
	id := call[api.Submission](root, "POST submissions", python(sum, "sum")).RunID
	s.Stop()

	root = start(t, flags...).Holding(root.Token)
	eventually(t, "the student to be told", func() bool { return call[api.Submission](root, "GET submissions/"+id, nil).NoWorker })
	root.Do("POST runs", python(sum, "sum")).Refused(503, "no_worker", "time limit")
	cluster.Work(cluster.WorkerOptions(false))
	equal(t, "the verdict", call[api.Submission](root, "GET submissions/"+id+"?wait=true", nil).Result.Status, verdict.Accepted)
}

func TestAComparisonWaitsForAWorkerUntilItsLanguageIsTurnedOff(t *testing.T) {
	t.Parallel()
	cluster := natstest.New(t)
	root := start(t, cluster.Flags("server")...).Root()
	root.Publish("sum", 1)
	cluster.Work(cluster.WorkerOptions(false))
	run := "GET runs/" + call[api.Run](root, "POST runs", object{
		"mode": "bench", "problem": "sum", "params": object{"repeats": 2},
		"solutions": []object{{"name": "served", "language": "python", "code": sum}, {"name": "not", "language": "c", "code": "int main(){}"}},
	}).RunID
	eventually(t, "the second solution to wait", func() bool {
		state := call[api.Run](root, run, nil)
		return state.NoWorker && state.Status == api.RunRunning
	})

	root.Do("PUT language-definitions/c", object{
		"name": "C", "extensions": []string{".c"}, "main": "main.c", "run": "./main", "disabled": true,
	}).OK()
	eventually(t, "the comparison to end", func() bool { return call[api.Run](root, run, nil).Result != nil })
	if answer := string(root.Do(run, nil).Body); !strings.Contains(answer, "C is turned off") {
		t.Errorf("the cause is not named: %s", answer)
	}
}
