package wasi

import (
	"errors"

	"github.com/tryout-judge/tryout/wasmrt/internal/memfs"
)

// An Errno is what a WASI function returns.
type Errno uint16

const (
	success      Errno = 0
	eAgain       Errno = 6
	eBadFile     Errno = 8
	eExist       Errno = 20
	eInvalid     Errno = 28
	eIO          Errno = 29
	eIsDir       Errno = 31
	eLoop        Errno = 32
	eTooManyOpen Errno = 33
	eNameTooLong Errno = 37
	eNotExist    Errno = 44
	eNoSpace     Errno = 51
	eNotDir      Errno = 54
	eNotEmpty    Errno = 55
	eNotSocket   Errno = 57
	eUnsupported Errno = 58
	ePermission  Errno = 63
	eReadOnly    Errno = 69
	eNoSeek      Errno = 70
)

var errnos = map[memfs.Error]Errno{
	memfs.ErrExist:       eExist,
	memfs.ErrInvalid:     eInvalid,
	memfs.ErrIsDir:       eIsDir,
	memfs.ErrLoop:        eLoop,
	memfs.ErrNameTooLong: eNameTooLong,
	memfs.ErrNoSpace:     eNoSpace,
	memfs.ErrNotDir:      eNotDir,
	memfs.ErrNotEmpty:    eNotEmpty,
	memfs.ErrNotExist:    eNotExist,
	memfs.ErrPermission:  ePermission,
	memfs.ErrReadOnly:    eReadOnly,
}

func errnoOf(err error) Errno {
	if err == nil {
		return success
	}
	if known, ok := errors.AsType[memfs.Error](err); ok {
		return errnos[known]
	}
	return eIO
}
