package native

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/conformance"
)

// testCalls makes each call with null arguments, which would do nothing even if it went through.
func testCalls(t *testing.T, r *Runner, program conformance.Program) {
	call := func(numbers ...int) sandbox.Spec {
		args := []string{"call"}
		for _, number := range numbers {
			args = append(args, strconv.Itoa(number))
		}
		return program.Spec(args...)
	}
	forbidden := map[string]sandbox.Spec{
		"ptrace":                              call(unix.SYS_PTRACE, unix.PTRACE_PEEKDATA),
		"mount":                               call(unix.SYS_MOUNT),
		"unshare":                             call(unix.SYS_UNSHARE),
		"keyctl":                              call(unix.SYS_KEYCTL),
		"bpf":                                 call(unix.SYS_BPF),
		"kill":                                call(unix.SYS_KILL, 1),
		"clone":                               call(unix.SYS_CLONE, unix.CLONE_UNTRACED|unix.CLONE_THREAD),
		"system call of another architecture": call(0x40000000 | unix.SYS_GETPID),
	}
	for name, spec := range forbidden {
		if got, _ := run(t, r, spec); got.Stop != sandbox.Forbidden || !strings.HasPrefix(got.Detail, name) {
			t.Errorf("%s gave %+v", name, got)
		}
	}
	if runtime.GOARCH == "amd64" {
		// A kernel without 32-bit calls faults instead.
		if got, _ := run(t, r, program.Spec("32-bit call")); got.Stop != sandbox.Forbidden && got.Stop != sandbox.Crashed {
			t.Errorf("a 32-bit call gave %+v", got)
		}
	}
	for _, c := range []struct {
		spec sandbox.Spec
		want unix.Errno
	}{
		{call(unix.SYS_IO_URING_SETUP), unix.ENOSYS},
		{call(unix.SYS_CLONE3), unix.ENOSYS},
		{call(unix.SYS_MEMFD_CREATE), unix.ENOSYS},
		{call(unix.SYS_SHMGET), unix.ENOSYS},
		{call(unix.SYS_SECCOMP), unix.ENOSYS},
		{call(unix.SYS_PRCTL, unix.PR_GET_SECCOMP), unix.EINVAL},
		{call(unix.SYS_SOCKET, unix.AF_VSOCK, unix.SOCK_STREAM), unix.EAFNOSUPPORT},
		{call(unix.SYS_SOCKET, unix.AF_NETLINK, unix.SOCK_RAW), unix.EAFNOSUPPORT},
		{call(unix.SYS_SOCKET, unix.AF_INET, unix.SOCK_STREAM), 0},
		{call(unix.SYS_FCNTL, 1, unix.F_SETOWN), unix.EINVAL},
		{call(unix.SYS_FLOCK, -1, unix.LOCK_EX), 0},
		{call(unix.SYS_KILL), 0},
	} {
		wantOutput(t, r, c.spec, fmt.Sprintf("%d\n", c.want))
	}
}

func testIsolation(t *testing.T, r *Runner, program conformance.Program) {
	t.Run("only three descriptors", func(t *testing.T) { wantOutput(t, r, program.Spec("descriptors"), "") })
	t.Run("streams by name", func(t *testing.T) { wantOutput(t, r, shell("echo a >/dev/stderr; echo b >/dev/stderr"), "a\nb\n") })
	t.Run("a fixed environment", func(t *testing.T) {
		spec := command("/usr/bin/env")
		spec.Env = []string{"HOME=/box"}
		wantOutput(t, r, spec, "PATH=/usr/local/bin:/usr/bin:/bin\nLANG=C.UTF-8\nTERM=dumb\nHOME=/box\n")
	})
	t.Run("nothing of the host", func(t *testing.T) {
		wantOutput(t, r, shell("for p in /root /home /var /sys /etc/shadow /etc/ssh /dev/tty /proc/keys /proc/1 /usr/src/*; do ! ls -d $p 2>/dev/null || exit; done; pwd"), "/box\n")
	})
	t.Run("not the host's root", func(t *testing.T) {
		_, output := run(t, r, shell(`while read inside outside n; do [ $inside = $(id -u) ] && echo $outside; done </proc/self/uid_map; id -G`))
		ids := strings.Fields(output)
		if len(ids) < 2 || ids[0] == "0" || os.Geteuid() == 0 && len(ids) > 2 {
			t.Errorf("the host's user, and the groups: %q", output)
		}
	})
	t.Run("a daemon ends with the run", func(t *testing.T) {
		wantOutput(t, r, program.Spec("daemon"), "")
		for _, p := range descendants(os.Getpid()) {
			if strings.Contains(p.command, "daemon") && r.owns(p) {
				t.Errorf("%+v is still there", p)
			}
		}
	})
	t.Run("the shared executable cannot be changed", func(t *testing.T) {
		for range 2 {
			wantOutput(t, r, program.Spec("change itself"), "0\n")
		}
	})
	t.Run("the last run's executable is gone", func(t *testing.T) {
		wantOutput(t, r, program.Spec("nothing"), "")
		wantOutput(t, r, shell("find /run /box /tmp ! -type d"), "")
	})
	t.Run("a folder's mode and times do not carry over", func(t *testing.T) {
		wantOutput(t, r, shell("chmod 700 /tmp; touch -d @5 /box"), "")
		wantOutput(t, r, shell("stat -c %a /tmp; [ $(stat -c %Y /box) != 5 ]"), "1777\n")
	})
	t.Run("process ids start afresh", func(t *testing.T) {
		if _, err := os.Stat("/proc/sys/kernel/ns_last_pid"); err != nil {
			t.Skip("this kernel cannot set the counter")
		}
		wantOutput(t, r, program.Spec("threads in turn", "50"), "")
		if _, output := run(t, r, program.Spec("pid")); output > "109\n" {
			t.Errorf("process id = %s", output)
		}
	})
	t.Run("clean-up does not depend on what is left", func(t *testing.T) {
		spec := program.Spec("deep and locked")
		spec.Collect = []string{"*.out"}
		if got := wantOutput(t, r, spec, ""); len(got.Files) != 1 {
			t.Errorf("collected %+v", got.Files)
		}
		wantOutput(t, r, shell("ls -A /box /dev/shm/"), "/box:\n\n/dev/shm/:\n")
	})
	t.Run("a compiler has limits too", func(t *testing.T) {
		spec := command("gcc", "-c", "endless.c")
		spec.Files = []sandbox.File{{Name: "endless.c", Content: sandbox.Text(`#include "/dev/zero"`)}}
		spec.Limits.Memory = 64 * mebibyte
		if got, output := run(t, r, spec); got.Stop != sandbox.MemoryLimit {
			t.Errorf("got %+v\n%s", got, output)
		}
	})
}
