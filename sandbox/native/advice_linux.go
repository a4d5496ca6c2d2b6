package native

import (
	"fmt"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

const cgroupFix = "every limit holds without them; to add them, set Delegate=yes in Tryout's systemd unit, " +
	"or start it with `systemd-run --user --scope -p Delegate=yes`"

// A host is the settings that can explain why the sandbox failed.
type host struct {
	files      fs.FS
	root       bool
	executable string
}

func readHost() host {
	executable, _ := os.Executable()
	return host{files: os.DirFS("/"), root: os.Geteuid() == 0, executable: executable}
}

func (h host) setting(name string) string {
	value, _ := fs.ReadFile(h.files, "proc/sys/"+strings.ReplaceAll(name, ".", "/"))
	return strings.TrimSpace(string(value))
}

func (h host) has(name string) bool {
	_, err := fs.Stat(h.files, name)
	return err == nil
}

func (h host) kernelTooOld() bool {
	var major, minor int
	_, err := fmt.Sscanf(h.setting("kernel.osrelease"), "%d.%d", &major, &minor)
	return err == nil && (major < 5 || major == 5 && minor < 14)
}

// fix says what to change so that the stage succeeds.
func (h host) fix(failure *wire.Failure) string {
	building := failure.Stage == wire.Namespaces || failure.Stage == wire.Mounts
	switch {
	case h.kernelTooOld():
		return "the sandbox needs Linux 5.14 or later"
	case failure.Stage == wire.Tracing && h.setting("kernel.yama.ptrace_scope") >= "2":
		return "set kernel.yama.ptrace_scope=1 in /etc/sysctl.d and restart the machine"
	case failure.Stage == wire.Namespaces && (failure.Errno == unix.ENOSPC || h.setting("user.max_user_namespaces") == "0"):
		return "allow namespaces with `sudo sysctl user.max_user_namespaces=15000`, and see that no other user.max_*_namespaces is 0"
	case building && !h.root && h.setting("kernel.unprivileged_userns_clone") == "0":
		return "allow user namespaces with `sudo sysctl kernel.unprivileged_userns_clone=1`"
	case building && (h.has(".dockerenv") || h.has("run/.containerenv") || h.has("run/secrets/kubernetes.io")):
		return "this container forbids nested namespaces: start it with `--security-opt seccomp=unconfined " +
			"--security-opt apparmor=unconfined --security-opt systempaths=unconfined` (it needs no --privileged)"
	case building && !h.root && h.setting("kernel.apparmor_restrict_unprivileged_userns") == "1":
		return fmt.Sprintf("AppArmor restricts user namespaces: allow them to this program with "+
			"`echo 'abi <abi/4.0>, profile tryout %q flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/tryout` "+
			"and `sudo apparmor_parser -r /etc/apparmor.d/tryout`", h.executable)
	case building:
		return "allow this process user namespaces and mounts; under systemd, remove RestrictNamespaces=, " +
			"SystemCallFilter=, ProtectKernelTunables= and ProcSubset= from its unit"
	case failure.Stage == wire.Filter:
		return "use a kernel built with CONFIG_SECCOMP_FILTER"
	case failure.Stage == wire.Tracing:
		return "allow this process ptrace, and do not run it under strace -f or a debugger that follows forks"
	}
	return "see that /bin/sh runs, and report this as a bug with the kernel's version"
}
