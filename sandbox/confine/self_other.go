//go:build !linux && !windows

package confine

import "errors"

// Self changes nothing here: this system has no way for a running process to confine itself.
func Self(Options) error { return nil }

// CheckFiles reports why Self cannot restrict access to files on this machine.
func CheckFiles() error {
	return errors.New("this system does not let a process confine itself")
}
