package cli_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/datadir"
	"github.com/tryout-judge/tryout/server/internal/servertest"
	"github.com/tryout-judge/tryout/server/internal/store"
)

var check = servertest.Check

// A process is `tryout serve` itself, which a test may kill.
type process struct {
	servertest.Client
	cmd        *exec.Cmd
	setupToken string
}

// serve starts a server whose processes all have temp for their temporary folder.
func serve(t *testing.T, data, temp string, flags ...string) *process {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "tryout", "serve", "--addr=127.0.0.1:0", "--data", data, "--problems", temp,
		"--runs-per-minute=100000", "--submits-per-minute=100000", "--judge-threads=2", "--log-level=error")
	cmd.Args = append(cmd.Args, flags...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "TMPDIR="+temp), t.Output()
	out, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	p := &process{cmd: cmd}
	t.Cleanup(p.kill)
	lines := bufio.NewReader(out)
	first, err := lines.ReadString('\n')
	check(t, err)
	p.Client = servertest.Client{T: t, URL: strings.Fields(first)[3]}
	if servertest.Call[api.Site](p.Client, "GET site", nil).NeedsSetup {
		link, err := lines.ReadString('\n')
		check(t, err)
		_, p.setupToken, _ = strings.Cut(strings.TrimSpace(link), "/setup#")
	}
	return p
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}

func (p *process) terminate() {
	p.T.Helper()
	check(p.T, p.cmd.Process.Signal(syscall.SIGTERM))
	check(p.T, p.cmd.Wait())
}

// family lists a process's descendants.
func family(pid string) (pids []string) {
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			pids = append(append(pids, child), family(child)...)
		}
	}
	return pids
}

// cgroupsOf lists those that a server has made beneath the test's own. There are none where it may make none.
func cgroupsOf(pid int) (made []string) {
	own, _ := os.ReadFile("/proc/self/cgroup")
	for line := range strings.Lines(string(own)) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		found, _ := filepath.Glob(filepath.Join("/sys/fs/cgroup", fields[1], fields[2], fmt.Sprintf("tryout-*-%d-*", pid)))
		made = append(made, found...)
	}
	return made
}

func alive(pid string) bool {
	status, err := os.ReadFile("/proc/" + pid + "/stat")
	return err == nil && !bytes.Contains(status, []byte(") Z "))
}

func tryout(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "tryout", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("tryout %s: %v\n%s", args[0], err, out)
	}
	return string(out)
}

func checkIntegrity(t *testing.T, data string) {
	t.Helper()
	db, err := store.Open(datadir.Dir(data).Database())
	check(t, err)
	defer db.Close()
	if state, err := store.Value[string](db, "PRAGMA integrity_check"); err != nil || state != "ok" {
		t.Errorf("the database is damaged: %s, %v", state, err)
	}
}

func verdictOf(c servertest.Client, id string) verdict.Status {
	c.T.Helper()
	return servertest.Call[api.Submission](c, "GET submissions/"+id+"?wait=true", nil).Result.Status
}

func TestTwentyKillsUnderLoadLoseNothing(t *testing.T) {
	t.Parallel()
	data, temp := t.TempDir(), t.TempDir()
	p := serve(t, data, temp)
	root := p.SetUp(p.setupToken)
	root.Publish("sum", 5)
	works := []api.RunRequest{servertest.Python(servertest.SumSolution, "sum"), {Problem: "sum", Source: api.Source{
		Language: "c", Code: "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\", a + b); }",
	}}}

	random := mathrand.New(mathrand.NewPCG(1, 2))
	var acknowledged, orphans, cgroups []string
	judged := 0
	for round := range 20 {
		ids := make(chan string)
		var students sync.WaitGroup
		for i := range 4 {
			students.Go(func() {
				for {
					response, err := p.Holding(root.Token).Try("POST submissions", works[i/3])
					var work api.Submission
					if err != nil || json.Unmarshal(response.Body, &work) != nil || work.RunID == "" {
						return
					}
					ids <- work.RunID
				}
			})
		}
		go func() { students.Wait(); close(ids) }()
		for range 1 + random.IntN(20) {
			acknowledged = append(acknowledged, <-ids)
		}
		// Some rounds die as submissions arrive, and some in the thick of judging.
		if round%2 == 1 {
			// No submission is interrupted a third time, which would rightly make it SE.
			for _, id := range acknowledged[judged:] {
				verdictOf(p.Holding(root.Token), id)
			}
			judged = len(acknowledged)
		}
		orphans = append(orphans, family(strconv.Itoa(p.cmd.Process.Pid))...)
		cgroups = append(cgroups, cgroupsOf(p.cmd.Process.Pid)...)
		p.kill()
		for id := range ids {
			acknowledged = append(acknowledged, id)
		}
		p = serve(t, data, temp)
	}

	for _, id := range acknowledged {
		if status := verdictOf(p.Holding(root.Token), id); status != verdict.Accepted {
			t.Errorf("submission %s got %s", id, status)
		}
	}
	p.terminate()
	if len(orphans) == 0 {
		t.Error("no process of the server's was seen, so none could be missed")
	}
	servertest.Eventually(t, "the killed servers' processes to end", func() bool { return !slices.ContainsFunc(orphans, alive) })
	t.Logf("%d submissions, %d processes and %d cgroups were in use", len(acknowledged), len(orphans), len(cgroups))
	servertest.Eventually(t, "their cgroups to go", func() bool {
		return !slices.ContainsFunc(cgroups, func(path string) bool { _, err := os.Stat(path); return err == nil })
	})
	for _, folder := range []string{temp, datadir.Dir(data).Scratch()} {
		if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
			t.Errorf("%s holds %v (%v)", folder, left, err)
		}
	}
	checkIntegrity(t, data)
}

func TestSubmissionThatIsInterruptedThreeTimesBecomesSE(t *testing.T) {
	t.Parallel()
	data, temp := t.TempDir(), t.TempDir()
	p := serve(t, data, temp)
	root := p.SetUp(p.setupToken)
	root.Publish("sum", 100)
	id := servertest.Call[api.Submission](root, "POST submissions", servertest.Python("while True: pass", "sum")).RunID
	for range 3 {
		ws := p.Holding(root.Token).Dial()
		ws.Send(servertest.Object{"type": "watch", "id": id})
		ws.Reach(api.PhaseRunning)
		p.SignIn("root", root.Password) // a later write, so the start is on the disk
		p.kill()
		p = serve(t, data, temp)
	}
	if status := verdictOf(p.Holding(root.Token), id); status != verdict.SystemError {
		t.Errorf("got %s", status)
	}
}

func TestFullDisk(t *testing.T) {
	t.Parallel()
	disk := t.TempDir()
	if err := unix.Mount("tmpfs", disk, "tmpfs", 0, "size=16m"); err != nil {
		t.Skip("mounting a small disk takes root:", err)
	}
	t.Cleanup(func() { check(t, unix.Unmount(disk, unix.MNT_DETACH)) })
	data, filler := filepath.Join(disk, "data"), filepath.Join(disk, "filler")
	p := serve(t, data, t.TempDir())
	root := p.SetUp(p.setupToken)
	root.Publish("sum", 4)
	before := root.Submit("sum", servertest.SumSolution)
	slow := servertest.Python("import time; time.sleep(1)\n"+servertest.SumSolution, "sum")
	during := servertest.Call[api.Submission](root, "POST submissions", slow)

	if err := os.WriteFile(filler, make([]byte, 16<<20), 0o600); !errors.Is(err, unix.ENOSPC) {
		t.Fatalf("filling the disk: %v", err)
	}
	root.Do("POST submissions", slow).Refused(507, "disk_full")
	edit := api.Edit{Revision: 1, Write: []api.ProblemFile{{Name: "tests/1.out", Content: "9"}}}
	root.Do("PATCH problems/sum/files", edit).Refused(507, "disk_full")
	root.Do("POST problems", api.NewProblem{ID: "new"}).Refused(507, "disk_full")
	root.Do("POST runs?wait=true", servertest.Python("pass", "")).OK()
	if verdictOf(root, before.RunID) != verdict.Accepted || verdictOf(root, during.RunID) != verdict.Accepted {
		t.Error("a verdict cannot be read while the disk is full")
	}

	check(t, os.Remove(filler))
	root.Submit("sum", servertest.SumSolution)
	servertest.Eventually(t, "every verdict to be stored", func() bool {
		return len(servertest.Call[api.Submissions](root, "GET submissions?verdict=AC", nil).Submissions) == 3
	})
	p.terminate()
	checkIntegrity(t, data)
}

func TestBackupAndPasswordResetWhileServing(t *testing.T) {
	t.Parallel()
	data, backup := t.TempDir(), filepath.Join(t.TempDir(), "backups", "monday")
	p := serve(t, data, t.TempDir())
	root := p.SetUp(p.setupToken)
	root.Publish("sum", 3)
	root.Do("POST problems/sum/tests", api.NewTests{Tests: []api.NewTest{{Test: api.Test{Input: "1 1", Expected: "2"}}}}).OK()
	var ids []string
	for range 30 {
		ids = append(ids, servertest.Call[api.Submission](root, "POST submissions", servertest.Python(servertest.SumSolution, "sum")).RunID)
	}
	tryout(t, "backup", backup, "--data", data)

	if out, err := exec.CommandContext(t.Context(), "tryout", "serve", "--data", data).CombinedOutput(); !bytes.Contains(out, []byte("another server")) {
		t.Errorf("a second server: %v, %s", err, out)
	}
	words := strings.Fields(tryout(t, "reset-password", "root", "--data", data))
	root.Do("GET me", nil).Refused(401, "token_revoked")
	p.SignIn("root", words[len(words)-1])
	p.terminate()

	restored := serve(t, backup, t.TempDir()).Holding(root.Token)
	for _, id := range append(ids, restored.Submit("sum", servertest.SumSolution).RunID) {
		if status := verdictOf(restored, id); status != verdict.Accepted {
			t.Errorf("in the backup, submission %s got %s", id, status)
		}
	}
	copies, _ := filepath.Glob(filepath.Join(backup, "problems/*/*/tests/1.in"))
	first, errFirst := os.Stat(copies[0])
	second, errSecond := os.Stat(copies[1])
	if errFirst != nil || errSecond != nil || !os.SameFile(first, second) {
		t.Error("the backup's revisions do not share an unchanged file")
	}
}
