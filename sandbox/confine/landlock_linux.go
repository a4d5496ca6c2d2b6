package confine

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// restartedVariable holds the id of a process that has started afresh under Landlock.
	restartedVariable = "_TRYOUT_CONFINED"
	// allThreadsVersion is the first Landlock that binds the other threads too.
	allThreadsVersion = 8

	readAccess  = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_READ_DIR
	writeAccess = readAccess | unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE |
		unix.LANDLOCK_ACCESS_FS_MAKE_REG | unix.LANDLOCK_ACCESS_FS_MAKE_DIR | unix.LANDLOCK_ACCESS_FS_REFER |
		unix.LANDLOCK_ACCESS_FS_REMOVE_FILE | unix.LANDLOCK_ACCESS_FS_REMOVE_DIR
	startAccess = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_EXECUTE
	// fileAccess is all that a rule may say of something other than a folder.
	fileAccess = startAccess | unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
)

// landlockVersion is zero where there is no Landlock.
func landlockVersion() int {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0
	}
	return int(version)
}

func restrictFiles(options Options, version int) error {
	pid := strconv.Itoa(os.Getpid())
	if os.Getenv(restartedVariable) == pid {
		return nil
	}
	grants := make(map[string]uint64)
	for _, path := range options.Read {
		grants[path] |= readAccess
	}
	for _, path := range options.Write {
		grants[path] |= writeAccess
	}
	if version >= allThreadsVersion {
		return enforce(grants, version, unix.LANDLOCK_RESTRICT_SELF_TSYNC)
	}
	if err := grantOwnCode(grants); err != nil {
		return err
	}
	if err := enforce(grants, version, 0); err != nil {
		return err
	}
	if err := os.Setenv(restartedVariable, pid); err != nil {
		return err
	}
	return unix.Exec("/proc/self/exe", os.Args, os.Environ())
}

// grantOwnCode adds what the program needs to start again: itself and its shared libraries.
func grantOwnCode(grants map[string]uint64) error {
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		return err
	}
	paths := []string{"/proc/self/exe", "/etc/ld.so.cache"}
	for line := range strings.Lines(string(maps)) {
		if start := strings.IndexByte(line, '/'); start >= 0 && strings.Contains(line[:start], "r-xp") {
			paths = append(paths, strings.TrimSuffix(line[start:], "\n"))
		}
	}
	for _, path := range paths {
		if unix.Access(path, unix.F_OK) == nil {
			grants[path] |= startAccess
		}
	}
	return nil
}

func enforce(grants map[string]uint64, version int, flags uintptr) error {
	handled := uint64(unix.LANDLOCK_ACCESS_FS_REFER - 1)
	if version >= 2 {
		handled |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if version >= 3 {
		handled |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	attr := unix.LandlockRulesetAttr{Handled_access_fs: handled}
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attr)), unsafe.Sizeof(attr), 0)
	if errno != 0 {
		return errno
	}
	defer unix.Close(int(ruleset))
	for path, access := range grants {
		if err := grant(ruleset, path, access&handled); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset, flags, 0); errno != 0 {
		return errno
	}
	return nil
}

func grant(ruleset uintptr, path string, access uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return err
	}
	if stat.Mode&unix.S_IFMT != unix.S_IFDIR {
		access &= fileAccess
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: access, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, ruleset, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}
