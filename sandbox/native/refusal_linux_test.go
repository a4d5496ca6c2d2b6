package native

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox/confine/seccomp"
	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

const hinderedServer = "hindered-server"

// serveHindered prints what New and Diagnose say once this process has lost one mechanism.
func serveHindered(hindrance string) {
	deny := func(rule seccomp.Rule) error {
		return seccomp.Filter{Rules: []seccomp.Rule{rule}, Default: seccomp.Allow, Foreign: seccomp.Kill}.Install(unix.SECCOMP_FILTER_FLAG_TSYNC)
	}
	refuse := seccomp.Fail(unix.EPERM)
	var err error
	switch hindrance {
	case "clone":
		err = deny(seccomp.On(unix.SYS_CLONE, refuse, seccomp.Arg(0).HasAny(unix.CLONE_NEWUSER)))
	case "mount":
		err = deny(seccomp.On(unix.SYS_MOUNT, refuse))
	case "seccomp":
		err = deny(seccomp.On(unix.SYS_SECCOMP, refuse))
	case "ptrace":
		err = deny(seccomp.On(unix.SYS_PTRACE, refuse))
	case "a filter that only pretends":
		err = deny(seccomp.On(unix.SYS_SECCOMP, seccomp.Fail(0)))
	}
	if err != nil {
		panic(err)
	}
	r, err := New(Options{})
	fmt.Println("New:", err)
	if err == nil {
		_ = r.Close()
	}
	for _, check := range Diagnose(context.Background()) {
		if !check.OK && !check.Optional && check.Fix != "" {
			fmt.Println("failed:", check.Name)
		}
	}
	os.Exit(0)
}

func TestRefusalNamesTheStep(t *testing.T) {
	for hindrance, want := range map[string][]string{
		"clone":                       {"New: namespaces: making a user namespace: operation not permitted; ", "failed: namespaces"},
		"mount":                       {"New: file system: detaching from the host's mounts: operation not permitted; ", "failed: file system"},
		"seccomp":                     {"New: system call filter: installing", "failed: system call filter"},
		"ptrace":                      {"New: process tracing: asking to be traced: operation not permitted; ", "failed: process tracing"},
		"a filter that only pretends": {"confinement does not hold", "failed: starting a program"},
	} {
		output, err := (&exec.Cmd{Path: "/proc/self/exe", Args: []string{hinderedServer, hindrance}}).CombinedOutput()
		if err != nil || !strings.Contains(string(output), want[0]) || !strings.Contains(string(output), want[1]) {
			t.Errorf("%s: %v\n%s", hindrance, err, output)
		}
	}
}

func TestRootOfAContainerWithFewIDs(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a user namespace more than one id")
	}
	for size, want := range map[int]string{65536: "New: <nil>", 1: "must not run as root"} {
		ids := []syscall.SysProcIDMap{{Size: size}}
		server := &exec.Cmd{Path: "/proc/self/exe", Args: []string{hinderedServer, "nothing"}, SysProcAttr: &syscall.SysProcAttr{
			Cloneflags: unix.CLONE_NEWUSER, UidMappings: ids, GidMappings: ids, GidMappingsEnableSetgroups: true,
		}}
		if output, err := server.CombinedOutput(); err != nil || !strings.Contains(string(output), want) {
			t.Errorf("with %d ids: %v\n%s", size, err, output)
		}
	}
}

func TestFixFitsTheHost(t *testing.T) {
	for _, c := range []struct {
		file, content string
		stage         wire.Stage
		want          string
	}{
		{"proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1\n", wire.Namespaces, `profile tryout "/opt/tryout" flags=(unconfined) { userns, }`},
		{"proc/sys/kernel/unprivileged_userns_clone", "0\n", wire.Namespaces, "unprivileged_userns_clone=1"},
		{"proc/sys/user/max_user_namespaces", "0\n", wire.Namespaces, "max_user_namespaces=15000"},
		{".dockerenv", "", wire.Namespaces, "seccomp=unconfined"},
		{"run/.containerenv", "", wire.Mounts, "systempaths=unconfined"},
		{"proc/sys/kernel/osrelease", "5.4.0-216-generic\n", wire.Mounts, "Linux 5.14"},
		{"proc/sys/kernel/osrelease", "6.1.0\n", wire.Mounts, "RestrictNamespaces"},
		{"proc/sys/kernel/yama/ptrace_scope", "3\n", wire.Tracing, "ptrace_scope=1"},
	} {
		h := host{files: fstest.MapFS{c.file: {Data: []byte(c.content)}}, executable: "/opt/tryout"}
		if fix := h.fix(&wire.Failure{Stage: c.stage, Errno: unix.EPERM}); !strings.Contains(fix, c.want) {
			t.Errorf("%s: the fix is %q, want %q in it", c.file, fix, c.want)
		}
	}
}
