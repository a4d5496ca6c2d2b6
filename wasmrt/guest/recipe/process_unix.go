//go:build unix

package recipe

import (
	"os"
	"os/exec"
	"syscall"
)

// killTreeOnCancel makes the end of a command's context end the compilers that it started, too.
func killTreeOnCancel(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// lockWhileOpen locks a file until every process that has inherited it is gone.
func lockWhileOpen(file *os.File) error {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX)
}
