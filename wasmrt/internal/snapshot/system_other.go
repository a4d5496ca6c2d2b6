//go:build unix && !linux

package snapshot

type system struct{}

func (*Image) open() error  { return nil }
func (*Image) close() error { return nil }

func (*Image) advise([]byte) {}
