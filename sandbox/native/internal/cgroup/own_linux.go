package cgroup

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// serverGroup is where the server moves itself, because a version 2 group has processes or children, never both.
const serverGroup = "tryout-server"

// findOwn returns the folder of this process's group in the hierarchy that controls memory.
func findOwn() (version int, dir string, err error) {
	groups, err := os.ReadFile("/proc/self/cgroup")
	if err != nil {
		return 0, "", err
	}
	mounts, err := os.ReadFile("/proc/self/mountinfo")
	if err != nil {
		return 0, "", err
	}
	return locate(string(groups), string(mounts))
}

func locate(groups, mounts string) (version int, dir string, err error) {
	hasMemory := func(list string) bool { return slices.Contains(strings.Split(list, ","), "memory") }
	var own string
	for line := range strings.Lines(groups) {
		switch parts := strings.SplitN(strings.TrimSuffix(line, "\n"), ":", 3); {
		case len(parts) < 3:
		case hasMemory(parts[1]):
			version, own = 1, parts[2]
		case parts[1] == "" && version == 0:
			version, own = 2, parts[2]
		}
	}
	for line := range strings.Lines(mounts) {
		before, after, _ := strings.Cut(line, " - ")
		mount, system := strings.Fields(before), strings.Fields(after)
		if len(mount) < 5 || len(system) < 3 {
			continue
		}
		matches := version == 1 && system[0] == "cgroup" && hasMemory(system[2]) || version == 2 && system[0] == "cgroup2"
		// A container has only its own part of the hierarchy mounted.
		if beneath, err := filepath.Rel(mount[3], own); matches && err == nil && filepath.IsLocal(beneath) && !strings.HasPrefix(own, "/..") {
			return version, filepath.Join(mount[4], beneath), nil
		}
	}
	return 0, "", errors.New("no memory controller is mounted")
}

// delegate makes the process's version 2 group able to have children, and returns it.
func delegate(own string) (string, error) {
	if filepath.Base(own) == serverGroup {
		own = filepath.Dir(own)
	}
	if !slices.Contains(readWords(own, "cgroup.controllers"), "memory") {
		return "", fmt.Errorf("%s has no memory controller", own)
	}
	err := enableMemory(own)
	if !errors.Is(err, unix.EBUSY) {
		return own, err
	}
	members := readWords(own, "cgroup.procs")
	if slices.ContainsFunc(members, isStranger) {
		return "", fmt.Errorf("%s is shared with other processes", own)
	}
	server := filepath.Join(own, serverGroup)
	if err := os.MkdirAll(server, 0o755); err != nil {
		return "", err
	}
	for _, pid := range members {
		if err := write(server, "cgroup.procs", pid); err != nil && !errors.Is(err, unix.ESRCH) {
			return "", err
		}
	}
	return own, enableMemory(own)
}

// isStranger reports whether a process is neither this one nor its child.
func isStranger(pid string) bool {
	self := strconv.Itoa(os.Getpid())
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	return pid != self && !strings.Contains(string(status), "\nPPid:\t"+self+"\n")
}

func enableMemory(dir string) error {
	return write(dir, "cgroup.subtree_control", "+memory")
}

func readWords(dir, name string) []string {
	content, _ := os.ReadFile(filepath.Join(dir, name))
	return strings.Fields(string(content))
}

func write(dir, name, value string) error {
	file, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(value)
	return errors.Join(err, file.Close())
}
