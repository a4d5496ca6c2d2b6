package store

import (
	"errors"
	"runtime"
	"syscall"
)

// DiskFull reports whether a write to the database or to a file failed for lack of space.
func DiskFull(err error) bool {
	const windowsDiskFull = syscall.Errno(112)
	if runtime.GOOS == "windows" && errors.Is(err, windowsDiskFull) {
		return true
	}
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || databaseFull(err)
}
