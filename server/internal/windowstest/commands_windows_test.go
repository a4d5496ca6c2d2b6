// Package windowstest uses tryout.exe, which `make windows-build` puts beside the tests, as people do.
package windowstest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

const library = `..\..\..\problems\library\`

func underWine() bool {
	return windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil
}

func tryout(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return exec.CommandContext(t.Context(), filepath.Join(filepath.Dir(self), "tryout.exe"), args...)
}

func expect(t *testing.T, cmd *exec.Cmd, code int, phrases ...string) {
	t.Helper()
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		t.Errorf("%q: %v, want exit code %d\n%s", cmd.Args[1:], err, code, output)
	}
	for _, phrase := range phrases {
		if !strings.Contains(string(output), phrase) {
			t.Errorf("%q did not say %q:\n%s", cmd.Args[1:], phrase, output)
		}
	}
}

func TestRun(t *testing.T) {
	// As Notepad saves it, in a folder such as users have.
	program := filepath.Join(t.TempDir(), "Иван Петров", "main.py")
	_ = os.Mkdir(filepath.Dir(program), 0o700)
	if err := os.WriteFile(program, []byte("\ufeffname = input()\r\nprint('Привет,', name + '!')\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := tryout(t, "run", program)
	cmd.Stdin = strings.NewReader("Ada\r\n")
	expect(t, cmd, 0, "Привет, Ada!")

	cmd = tryout(t, "run", program)
	saved, err := os.Open(program)
	if err != nil {
		t.Fatal(err)
	}
	defer saved.Close()
	cmd.Stdin = saved
	expect(t, cmd, 0, "name = input()!")
}

func TestGrade(t *testing.T) {
	expect(t, tryout(t, "grade", library+`sum\solutions\accepted\sum.js`, "--problem", library+"sum", "--output", "json"), 0, `"status":"AC"`)
	expect(t, tryout(t, "grade", library+`pizza\solutions\wrong_answer`, "--problem", library+"pizza"), 1, "WA", "short_pi.js", "whole_radius.py")
}

func TestNewAndVerify(t *testing.T) {
	problem := filepath.Join(t.TempDir(), "fresh")
	expect(t, tryout(t, "new", problem), 0)
	expect(t, tryout(t, "verify", problem, library+"queens", library+"cache"), 0)
}

func TestCompiledLanguages(t *testing.T) {
	if underWine() {
		expect(t, tryout(t, "doctor"), 1, "has no AppContainers", "runs on the wasm engine")
		expect(t, tryout(t, "run", library+`sum\solutions\accepted\sum.c`), 2, "has no AppContainers")
		return
	}
	expect(t, tryout(t, "doctor"), 0)
	expect(t, tryout(t, "verify", library+"sum", library+"guess", library+"lower-bound"), 0)
}
