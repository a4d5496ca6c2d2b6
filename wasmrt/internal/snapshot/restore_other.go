//go:build !linux

package snapshot

// Needs lists the files, besides its images, that this package opens.
func Needs() []string { return nil }

// restore declines: only Linux tells which pages were written.
func (*Memory) restore() bool { return false }
