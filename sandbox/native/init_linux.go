package native

import (
	"fmt"
	"os"
	"os/exec"

	"github.com/tryout-judge/tryout/sandbox/native/internal/cgroup"
	"github.com/tryout-judge/tryout/sandbox/native/internal/warden"
)

// The names under which this program starts itself again.
const (
	wardenName  = "tryout-warden"
	janitorName = "tryout-janitor"
)

// Init must be the first call in main and in TestMain. In a process that a Runner started
// as its helper it does that work and never returns; in any other it returns at once.
func Init() {
	var err error
	switch {
	case len(os.Args) == 1 && os.Args[0] == wardenName:
		err = warden.Serve()
	case len(os.Args) == 2 && os.Args[0] == janitorName:
		err = cgroup.Sweep(os.Args[1])
	default:
		return
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", os.Args[0], err)
		os.Exit(1)
	}
	os.Exit(0)
}

// helper starts this very program, even if its file has been replaced, with none of its environment.
func helper(name string) *exec.Cmd {
	return &exec.Cmd{
		Path:   "/proc/self/exe",
		Args:   []string{name},
		Env:    []string{"GOMAXPROCS=2", "GODEBUG=asyncpreemptoff=1"},
		Dir:    "/",
		Stderr: os.Stderr,
	}
}
