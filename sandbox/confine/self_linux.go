package confine

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// Self confines every thread of this process. From then on it opens only what options name, makes
// no socket, starts no program, touches no other process, and dies with the thread that started it.
// A refused call fails with an error. Where CheckFiles fails, any file can be read and,
// unless Options.Write is empty, written.
//
// Call it before reading input or doing anything that must not happen twice: before Linux 7.0,
// the only way to bind all threads is to bind one and start the program afresh from it.
func Self(options Options) error {
	return self(options, landlockVersion())
}

func self(options Options, landlock int) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	parent := os.Getppid()
	if err := unix.Prctl(unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL), 0, 0, 0); err != nil {
		return fmt.Errorf("tying the process to its parent: %w", err)
	}
	if os.Getppid() != parent {
		return errors.New("the parent process has gone")
	}
	if err := unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}); err != nil {
		return fmt.Errorf("turning off core dumps: %w", err)
	}
	if landlock > 0 {
		if err := restrictFiles(options, landlock); err != nil {
			return fmt.Errorf("restricting files with Landlock: %w", err)
		}
	}
	return filter(uint32(os.Getpid()), len(options.Write) > 0).Install(unix.SECCOMP_FILTER_FLAG_TSYNC)
}

// CheckFiles reports why Self cannot restrict access to files on this machine.
func CheckFiles() error {
	if landlockVersion() == 0 {
		return errors.New("this kernel does not offer Landlock")
	}
	return nil
}
