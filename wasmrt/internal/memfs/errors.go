package memfs

// An Error is one of the ways in which POSIX lets a file operation fail.
type Error string

func (e Error) Error() string { return string(e) }

// Every error of this package is one of these, or comes from a file's source.
const (
	ErrExist       Error = "file exists"
	ErrInvalid     Error = "invalid argument"
	ErrIsDir       Error = "is a directory"
	ErrLoop        Error = "too many levels of symbolic links"
	ErrNameTooLong Error = "file name too long"
	ErrNoSpace     Error = "no space left on device"
	ErrNotDir      Error = "not a directory"
	ErrNotEmpty    Error = "directory not empty"
	ErrNotExist    Error = "no such file or directory"
	ErrPermission  Error = "operation not permitted"
	ErrReadOnly    Error = "read-only file system"
)
