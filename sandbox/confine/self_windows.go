package confine

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/windows"

	"github.com/tryout-judge/tryout/sandbox/internal/win32"
)

// Self confines every thread of this process. From then on it writes only to what options name and to what
// Windows leaves open to all (such as AppData\LocalLow), starts no program, touches no ordinary process, and
// ends with its parent. It can still read its user's files and use the network: Windows takes those away only
// from a process that has yet to start.
func Self(options Options) error {
	parent, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(os.Getppid()))
	if err != nil {
		return fmt.Errorf("tying the process to its parent: %w", err)
	}
	go func() {
		_, _ = windows.WaitForSingleObject(parent, windows.INFINITE)
		_ = windows.TerminateProcess(windows.CurrentProcess(), 1)
	}()
	job, err := win32.NewJob(win32.JobLimits{Processes: 1})
	if err != nil {
		return err
	}
	if err := job.Join(); err != nil {
		return fmt.Errorf("joining a job: %w", err)
	}
	for _, path := range options.Write {
		if err := labelLow(path); err != nil {
			return fmt.Errorf("keeping %s writable: %w", path, err)
		}
	}
	var token windows.Token
	if err := windows.OpenProcessToken(windows.CurrentProcess(), windows.TOKEN_ADJUST_DEFAULT, &token); err != nil {
		return fmt.Errorf("opening the process's token: %w", err)
	}
	defer token.Close()
	if err := win32.LowerIntegrity(token); err != nil {
		return fmt.Errorf("lowering the process's integrity: %w", err)
	}
	return nil
}

func labelLow(path string) error {
	descriptor, err := windows.SecurityDescriptorFromString("S:(ML;OICI;NW;;;LW)")
	if err != nil {
		return err
	}
	label, _, err := descriptor.SACL()
	if err != nil {
		return err
	}
	return windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.LABEL_SECURITY_INFORMATION, nil, nil, nil, label)
}

// CheckFiles reports why Self cannot restrict access to files on this machine.
func CheckFiles() error {
	return errors.New("Windows cannot keep a running process from reading files")
}
