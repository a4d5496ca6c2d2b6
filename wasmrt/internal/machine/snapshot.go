package machine

import (
	"os"
	"path/filepath"
)

// A Snapshot is all that another host needs to put a metered module into its warmed state.
type Snapshot struct {
	Offset  int // of Memory; all below it is zero
	Memory  []byte
	Globals map[string]uint64 // by export name
	Buffers [3]uint64         // by descriptor, the address of its output buffer's header
}

// ReadSnapshot reads the one in a folder that Build wrote.
func ReadSnapshot(dir string) (Snapshot, error) {
	m, err := readManifest(dir)
	if err != nil {
		return Snapshot{}, err
	}
	s := Snapshot{Offset: m.State.Offset, Globals: map[string]uint64{}, Buffers: m.State.Buffers}
	for _, global := range m.State.Globals {
		s.Globals[global.Name] = global.Value
	}
	s.Memory, err = os.ReadFile(filepath.Join(dir, memoryName))
	return s, err
}
