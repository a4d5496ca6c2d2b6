package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/remote/natstest"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

// A farm is a server and its workers, each a process.
type farm struct {
	*process
	nats       natstest.Cluster
	data, temp string
	root       servertest.Client
}

func newFarm(t *testing.T) *farm {
	t.Parallel()
	f := &farm{nats: natstest.New(t), data: t.TempDir(), temp: t.TempDir()}
	f.start(t)
	f.root = f.SetUp(f.setupToken)
	f.root.Publish("sum", 5)
	return f
}

func (f *farm) start(t *testing.T) {
	f.process = serve(t, f.data, f.temp, append(f.nats.Flags("server"), "--worker-timeout=3s")...)
	f.root = f.Holding(f.root.Token)
}

// hire returns once the server lists the new worker.
func (f *farm) hire(name string) *process {
	t := f.T
	cmd := exec.CommandContext(t.Context(), "tryout", append([]string{"worker", "--worker-name", name, "--judge-threads=1", "--log-level=warn"},
		f.nats.Flags("worker")...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "TMPDIR="+t.TempDir()), t.Output()
	check(t, cmd.Start())
	p := &process{Client: f.Client, cmd: cmd}
	t.Cleanup(p.kill)
	servertest.Eventually(t, name+" to join", func() bool { return strings.Contains(f.workers(), name+" ready") })
	return p
}

func (f *farm) workers() (list string) {
	for _, w := range servertest.Call[api.Workers](f.root, "GET workers", nil).Workers {
		list += fmt.Sprintln(w.Name, w.State)
	}
	return list
}

func (f *farm) submit(count int, code string) (ids []string) {
	for i := range count {
		request := servertest.Python(fmt.Sprint(code, " #", i), "sum")
		ids = append(ids, servertest.Call[api.Submission](f.root, "POST submissions", request).RunID)
	}
	return ids
}

func (f *farm) expectJudgedOnce(ids []string) {
	f.T.Helper()
	for _, id := range ids {
		status := verdictOf(f.root, id)
		history := servertest.Call[api.Judgements](f.root, "GET submissions/"+id+"/judgements", nil).Judgements
		if status != verdict.Accepted || len(history) != 1 {
			f.T.Errorf("submission %s got %s, and has %d verdicts", id, status, len(history))
		}
	}
}

const unhurried = "import time; time.sleep(0.02)\n" + servertest.SumSolution

func TestOneOfTwoWorkersIsKilledUnderLoad(t *testing.T) {
	f := newFarm(t)
	doomed := f.hire("doomed")
	ws := f.Dial()
	ws.Send(servertest.Object{"type": "run", "language": "python", "code": "a = input()\nprint('got', a)\nprint(a + input())"})
	ws.Send(servertest.Object{"type": "stdin", "data": "1\n"})
	shown := ws.Next(api.ServerOutput).Data
	f.hire("survivor")

	ids := f.submit(40, unhurried)
	verdictOf(f.root, ids[10])
	ids = append(ids, f.submit(40, unhurried)...)
	doomed.kill()
	f.expectJudgedOnce(ids)

	ws.Send(servertest.Object{"type": "stdin", "data": "2\n"})
	if shown += servertest.Output(ws.Until(api.ServerVerdict)); shown != "got 1\n12\n" {
		t.Errorf("the run that was at a prompt showed %q", shown)
	}
	servertest.Eventually(t, "the list to change", func() bool { return f.workers() == "survivor ready\n" })
}

func TestAWorkerDrainsAndAServerRestarts(t *testing.T) {
	f := newFarm(t)
	only := f.hire("only")
	ids := f.submit(30, unhurried)
	verdictOf(f.root, ids[2])
	f.kill()
	f.start(t)
	f.expectJudgedOnce(ids)

	ws := f.Dial()
	ws.Send(servertest.Object{"type": "run", "language": "python", "code": "import time\ntime.sleep(1)\nprint('done')"})
	ws.Reach(api.PhaseRunning)
	only.terminate()
	if v := ws.Next(api.ServerVerdict).Result; v.Status != verdict.OK || v.Cases[0].Stdout != "done\n" {
		t.Errorf("the run that was under way got %+v", v)
	}
	servertest.Eventually(t, "the worker to leave", func() bool { return f.workers() == "" })
}
