package confine

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/windows"

	"github.com/tryout-judge/tryout/sandbox/internal/win32"
)

const roleVariable = "CONFINE_TEST_ROLE"

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "":
		os.Exit(m.Run())
	case "parent":
		child := as("waiter")
		child.Stdout = os.Stdout
		_ = child.Run()
	case "waiter":
		fmt.Println(Self(Options{}) == nil, os.Getpid())
		time.Sleep(2 * time.Minute)
	case "trier":
		kept, other := os.Args[1], os.Args[2]
		fmt.Println("confined:", Self(Options{Write: []string{kept}}))
		fmt.Println("writes kept:", os.WriteFile(filepath.Join(kept, "file"), nil, 0o600) == nil)
		fmt.Println("writes other:", os.WriteFile(filepath.Join(other, "file"), nil, 0o600) == nil)
		fmt.Println("starts:", as("nothing").Run() == nil)
	}
}

func as(role string, args ...string) *exec.Cmd {
	self, _ := os.Executable()
	cmd := exec.Command(self, args...)
	cmd.Env = []string{roleVariable + "=" + role}
	return cmd
}

func TestWhatIsGivenUp(t *testing.T) {
	if windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil {
		t.Skip("Wine accepts and ignores integrity levels and a job's limits")
	}
	output, err := as("trier", t.TempDir(), t.TempDir()).CombinedOutput()
	if want := "confined: <nil>\nwrites kept: true\nwrites other: false\nstarts: false\n"; err != nil || string(output) != want {
		t.Errorf("got %v and\n%swant\n%s", err, output, want)
	}
}

func TestEndsWithItsParent(t *testing.T) {
	parent := as("parent")
	stdout, err := parent.StdoutPipe()
	if err = errors.Join(err, parent.Start()); err != nil {
		t.Fatal(err)
	}
	var confined bool
	var pid uint32
	_, scanErr := fmt.Fscanln(bufio.NewReader(stdout), &confined, &pid)
	handle, err := windows.OpenProcess(windows.SYNCHRONIZE, false, pid)
	_ = errors.Join(parent.Process.Kill(), parent.Wait())
	if err = errors.Join(scanErr, err); err != nil || !confined {
		t.Fatalf("confined: %t, %v", confined, err)
	}
	child := win32.Process(handle)
	defer child.Close()
	if !child.Wait(time.Minute) {
		t.Error("the process outlived its parent")
	}
}
