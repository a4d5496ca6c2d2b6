//go:build !windows

package terminal

import "os"

// showsEscapes reports whether file is a terminal that acts on escape sequences.
func showsEscapes(file *os.File) bool { return Is(file) }
