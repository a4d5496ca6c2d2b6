package native

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/conformance"
	"github.com/tryout-judge/tryout/sandbox/internal/win32"
	"github.com/tryout-judge/tryout/sandbox/native/internal/crash"
)

func TestCrashesAreExplained(t *testing.T) {
	r, program := newRunner(t), built(t, "behaviours.exe")
	for name, want := range map[string]sandbox.Result{
		"null":     {Stop: sandbox.Crashed, ExitCode: 139, Detail: crash.BadAddress},
		"divide":   {Stop: sandbox.Crashed, ExitCode: 136, Detail: crash.BadDivision},
		"trap":     {Stop: sandbox.Crashed, ExitCode: 132, Detail: crash.IllegalInstruction},
		"negative": {Stop: sandbox.Exited, ExitCode: -1},
	} {
		if got, _ := run(t, r, program.Spec(name)); got.Stop != want.Stop || got.ExitCode != want.ExitCode || got.Detail != want.Detail {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestAHostProgramGetsItsArgumentsUnchanged(t *testing.T) {
	content, _ := built(t, "behaviours.exe").Files[0].Content.ReadAll()
	dir := filepath.Join(t.TempDir(), "a toolchain")
	program, script := filepath.Join(dir, "tool.exe"), filepath.Join(dir, "tool.bat")
	if err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(program, content, 0o700), os.WriteFile(script, nil, 0o700)); err != nil {
		t.Fatal(err)
	}
	r, args := newRunner(t), []string{"a b", `"`, `c\`, "", "%PATH%", "&"}
	_, got := run(t, r, conformance.Program{Args: []string{program, "args"}}.Spec(args...))
	if want := "[" + strings.Join(args, "][") + "]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if _, err := r.Run(t.Context(), conformance.Program{}.Spec(script)); err == nil {
		t.Error("a batch file was started")
	}
}

func TestOnlyTheStreamsAreInherited(t *testing.T) {
	inheritable := windows.SecurityAttributes{Length: uint32(unsafe.Sizeof(windows.SecurityAttributes{})), InheritHandle: 1}
	event, err := windows.CreateEvent(&inheritable, 1, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = windows.CloseHandle(event) }()
	r, program := newRunner(t), built(t, "behaviours.exe")
	run(t, r, program.Spec("signal", fmt.Sprint(event)))
	if state, _ := windows.WaitForSingleObject(event, 0); state == windows.WAIT_OBJECT_0 {
		t.Error("the program had the server's handle")
	}
	if _, got := run(t, r, program.Spec("scribble")); got != "refused" {
		t.Errorf("writing to prepared input: %s", got)
	}
}

func TestChildrenEndWithTheRun(t *testing.T) {
	r := newRunner(t)
	_, output := run(t, r, built(t, "behaviours.exe").Spec("orphan"))
	pid, err := strconv.Atoi(output)
	if err != nil {
		t.Fatal(err)
	}
	awaitEnd(t, uint32(pid))
	wantNoBoxes(t, r, os.Getpid())
}

func TestCloseEndsRuns(t *testing.T) {
	r, spec := newRunner(t), built(t, "behaviours.exe").Spec("sleep")
	screen, stdout := io.Pipe()
	spec.Stdout = stdout
	go func() {
		_, _ = fmt.Fscanln(screen, new(int))
		_ = errors.Join(screen.Close(), r.Close())
	}()
	if result, err := r.Run(t.Context(), spec); !errors.Is(err, errClosed) {
		t.Errorf("got %+v and %v", result, err)
	}
	wantNoBoxes(t, r, os.Getpid())
}

func TestAKilledServerLeavesNothing(t *testing.T) {
	self, _ := os.Executable()
	server := exec.CommandContext(t.Context(), self, doomedServer)
	stdout, err := server.StdoutPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		t.Fatal(err)
	}
	var program uint32
	if _, err := fmt.Fscanln(stdout, &program); err != nil {
		t.Fatal(err)
	}
	_ = errors.Join(server.Process.Kill(), server.Wait())
	awaitEnd(t, program)
	wantNoBoxes(t, newRunner(t), server.Process.Pid)
}

func awaitEnd(t *testing.T, pid uint32) {
	t.Helper()
	if handle, err := windows.OpenProcess(windows.SYNCHRONIZE, false, pid); err == nil {
		process := win32.Process(handle)
		defer process.Close()
		if !process.Wait(time.Minute) {
			t.Errorf("process %d is still there", pid)
		}
	}
}

func wantNoBoxes(t *testing.T, r *Runner, server int) {
	t.Helper()
	if left, _ := filepath.Glob(r.boxes.named(fmt.Sprintf(boxName, server, "*")).folder.Path); len(left) > 0 {
		t.Errorf("left behind: %q", left)
	}
}
