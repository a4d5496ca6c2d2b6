// Package confine lets a process give up, for good and without needing privileges, all that it has no use for.
// It is the second wall around WebAssembly guests, should one ever get out of wazero.
package confine

// Options name what a confined process keeps besides its open descriptors. Every path must exist.
type Options struct {
	Read  []string // files, and folders with all beneath them
	Write []string // the same, to read, create, change, rename and remove
}
