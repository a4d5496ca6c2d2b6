package cli_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func TestWatchGradesEachChangeAndCtrlCLeavesNothingRunning(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) { check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)) }
	write("1", "")
	write("1.clue", "1")
	write("task1.py", "print(1)")
	cmd := exec.CommandContext(t.Context(), "tryout", "grade", ".", "--watch", "--output=json", "--task-time=60s")
	cmd.Dir, cmd.Stderr = dir, t.Output()
	out, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	lines := bufio.NewReader(out)
	expect := func(file, status string) {
		t.Helper()
		if line, _ := lines.ReadString('\n'); !strings.HasPrefix(line, `{"file":"`+file+`","status":"`+status) {
			t.Fatalf("got %s, want %s for %s", line, status, file)
		}
	}
	expect("task1.py", "AC")
	write("task1.py", "print(22)")
	expect("task1.py", "WA")
	write("task2.py", "while True: pass")
	expect("task1.py", "WA")

	helpers := family(strconv.Itoa(cmd.Process.Pid))
	check(t, cmd.Process.Signal(os.Interrupt))
	expect("task2.py", "CANCELLED")
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 2 || len(helpers) == 0 {
		t.Errorf("it ended with %v, and had %d helpers", cmd.ProcessState, len(helpers))
	}
	servertest.Eventually(t, "its helpers to end", func() bool { return !slices.ContainsFunc(helpers, alive) })
}
