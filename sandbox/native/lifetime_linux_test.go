package native

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
)

const doomedServer = "doomed-server"

type process struct {
	pid     int
	command string
	lineage []int // its ancestors below the one that was asked about
}

func descendants(pid int, lineage ...int) []process {
	var all []process
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			command, _ := os.ReadFile("/proc/" + child + "/cmdline")
			id, _ := strconv.Atoi(child)
			all = append(append(all, process{id, string(command), lineage}), descendants(id, append(slices.Clip(lineage), id)...)...)
		}
	}
	return all
}

func (r *Runner) wardens() []int {
	r.pool.mu.Lock()
	defer r.pool.mu.Unlock()
	var pids []int
	for b := range r.pool.all {
		pids = append(pids, b.warden.Process.Pid)
	}
	return pids
}

// owns reports whether a descendant of the test is inside one of the runner's boxes.
func (r *Runner) owns(p process) bool {
	return len(p.lineage) > 0 && slices.Contains(r.wardens(), p.lineage[0])
}

func (p process) alive() bool {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.pid))
	return err == nil && !strings.Contains(string(status), "(zombie)")
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

// serveUntilKilled prints its cgroup, if it has one, and then the output of a program that stays.
func serveUntilKilled() {
	r, err := New(Options{})
	if err != nil {
		panic(err)
	}
	if r.pool.tree != nil {
		fmt.Print(r.pool.tree.Dir())
	}
	spec := shell("setsid sleep 100 & echo; sleep 100")
	spec.Stdout = os.Stdout
	panic(fmt.Sprint(r.Run(context.Background(), spec)))
}

func TestKilledServerLeavesNothing(t *testing.T) {
	tmp := t.TempDir()
	server := &exec.Cmd{Path: "/proc/self/exe", Args: []string{doomedServer}, Env: []string{"TMPDIR=" + tmp}, Dir: tmp, Stderr: os.Stderr}
	stdout, err := server.StdoutPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		t.Fatal(err)
	}
	cgroup, err := bufio.NewReader(stdout).ReadString('\n')
	family := descendants(server.Process.Pid)
	_, _ = server.Process.Kill(), server.Wait()
	if err != nil || len(family) < 3 {
		t.Fatalf("the server had %+v: %v", family, err)
	}
	eventually(t, "its processes are gone", func() bool { return !slices.ContainsFunc(family, process.alive) })
	if _, err := os.Stat(strings.TrimSpace(cgroup)); err == nil {
		t.Errorf("%s is still there", cgroup)
	}
	if files, _ := os.ReadDir(tmp); len(files) > 0 {
		t.Errorf("it left %v", files)
	}
}

func TestKilledIdleBoxCostsNoRun(t *testing.T) {
	r := newRunner(t, Options{})
	r.pool.mu.Lock()
	warden := r.pool.idle[len(r.pool.idle)-1].warden.Process
	r.pool.mu.Unlock()
	if err := warden.Kill(); err != nil {
		t.Fatal(err)
	}
	wantOutput(t, r, shell("echo fine"), "fine\n")
}

func TestCloseEndsRunsInProgress(t *testing.T) {
	r, spec := newRunner(t, Options{}), shell("echo; sleep 100")
	started, stdout := io.Pipe()
	spec.Stdout = stdout
	go func() {
		_, _ = started.Read(make([]byte, 1))
		_ = r.Close()
	}()
	for range 2 {
		if result, err := r.Run(t.Context(), spec); err == nil && result.Stop != sandbox.Cancelled {
			t.Errorf("a closed runner gave %+v", result)
		}
	}
}
