package store

import (
	"errors"
	"syscall"
)

// DiskFull reports whether a write to the database or to a file failed for lack of space.
func DiskFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || databaseFull(err)
}
