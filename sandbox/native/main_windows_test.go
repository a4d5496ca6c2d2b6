package native

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/conformance"
	"github.com/tryout-judge/tryout/sandbox/internal/win32"
)

// doomedServer is the argument with which the tests start a server that they then kill.
const doomedServer = "doomed-server"

func TestMain(m *testing.M) {
	Init()
	if len(os.Args) == 2 && os.Args[1] == doomedServer {
		os.Exit(serveUntilKilled())
	}
	os.Exit(m.Run())
}

func serveUntilKilled() int {
	r, openErr := open(Options{}, testContainers())
	program, loadErr := load("behaviours.exe")
	if errors.Join(openErr, loadErr) != nil {
		return 1
	}
	spec := program.Spec("sleep")
	spec.Stdout = os.Stdout
	_, _ = r.Run(context.Background(), spec)
	return 0
}

func underWine() bool {
	return windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil
}

// noContainers lets the tests reach, under Wine, all that lies beneath the probe.
type noContainers struct{}

func (noContainers) Create(string) (*windows.SID, error) { return nil, nil }
func (noContainers) Delete(string) error                 { return nil }

func testContainers() containers {
	if underWine() {
		return noContainers{}
	}
	return &win32.Containers{}
}

// newRunner fails the test if the Runner has to warn of anything, such as a folder that it could not remove.
func newRunner(t *testing.T) *Runner {
	t.Helper()
	var warnings strings.Builder
	r, err := open(Options{Log: slog.New(slog.NewTextHandler(&warnings, nil))}, testContainers())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := r.Close(); err != nil || warnings.Len() > 0 {
			t.Errorf("closing: %v\n%s", err, &warnings)
		}
	})
	return r
}

// load reads a program that `make windows-build` has put beside the tests.
func load(name string) (conformance.Program, error) {
	self, err := os.Executable()
	if err != nil {
		return conformance.Program{}, err
	}
	content, err := os.ReadFile(filepath.Join(filepath.Dir(self), name))
	return conformance.Program{Args: []string{"./" + name}, Files: []sandbox.File{{Name: name, Content: sandbox.Bytes(content)}}}, err
}

func built(t *testing.T, name string) conformance.Program {
	t.Helper()
	program, err := load(name)
	if err != nil {
		t.Fatalf("%v: build the tests with `make windows-build`", err)
	}
	return program
}

// run returns stdout and stderr together.
func run(t *testing.T, r *Runner, spec sandbox.Spec) (sandbox.Result, string) {
	t.Helper()
	var output strings.Builder
	spec.Stdout, spec.Stderr = &output, &output
	result, err := r.Run(t.Context(), spec)
	if err != nil {
		t.Fatalf("%q: %v", spec.Args, err)
	}
	return result, output.String()
}
