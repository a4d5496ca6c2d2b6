package native

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

const (
	// spareIDs begin a range that systemd and container runtimes leave unused.
	spareIDs, spareIDCount = 0x7000_0000, 1 << 16
	nobody                 = 65534
	// serverID is who root is inside a box while the warden opens the toolchain's folders.
	serverID = 1
)

// identities are the host's ids that programs run under. With none, programs keep the server's,
// since only root may give out others.
type identities struct {
	first, count int
}

// chooseIdentities reads the ids of this process's user namespace, in the form of /proc/self/uid_map.
func chooseIdentities(euid int, uidMap string) (identities, error) {
	if euid != 0 {
		return identities{}, nil
	}
	trueRoot := false
	for _, wanted := range []identities{{spareIDs, spareIDCount}, {nobody, 1}} {
		for line := range strings.Lines(uidMap) {
			var inside, outside, count int
			if _, err := fmt.Sscan(line, &inside, &outside, &count); err != nil {
				return identities{}, fmt.Errorf("reading the map of user ids: %w", err)
			}
			if inside <= wanted.first && wanted.first+wanted.count <= inside+count {
				return wanted, nil
			}
			trueRoot = trueRoot || inside == 0 && outside == 0
		}
	}
	if trueRoot {
		return identities{}, errors.New("root is the only user here, and programs must not run as root")
	}
	return identities{}, nil
}

// owner returns the host's id for the numbered box, or -1 for the server's own.
func (i identities) owner(box int) int {
	if i.count == 0 {
		return -1
	}
	return i.first + box%i.count
}

// wardenAttributes give a warden its namespaces, and the capabilities that it needs inside them.
func wardenAttributes(owner int) *syscall.SysProcAttr {
	ids := func(own int) []syscall.SysProcIDMap {
		if owner < 0 {
			return []syscall.SysProcIDMap{{ContainerID: wire.GuestID, HostID: own, Size: 1}}
		}
		return []syscall.SysProcIDMap{{ContainerID: serverID, HostID: own, Size: 1}, {ContainerID: wire.GuestID, HostID: owner, Size: 1}}
	}
	attributes := &syscall.SysProcAttr{
		Setsid: true,
		Cloneflags: unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET |
			unix.CLONE_NEWIPC | unix.CLONE_NEWUTS | unix.CLONE_NEWCGROUP,
		UidMappings: ids(os.Geteuid()),
		GidMappings: ids(os.Getegid()),
		AmbientCaps: []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_SYS_PTRACE, unix.CAP_DAC_OVERRIDE, unix.CAP_SETUID, unix.CAP_SETGID},
	}
	if owner >= 0 {
		// This drops root's supplementary groups.
		attributes.GidMappingsEnableSetgroups = true
		attributes.Credential = &syscall.Credential{Uid: serverID, Gid: serverID}
	}
	return attributes
}
