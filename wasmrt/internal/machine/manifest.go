package machine

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/tryout-judge/tryout/wasmrt/internal/meter"
)

// Format changes whenever a folder that Build wrote before would no longer do.
const Format = "3." + meter.Version

// What Build writes.
const (
	manifestName = "manifest.json"
	outlineName  = "outline.wasm"
	memoryName   = "memory"
	filesName    = "files.zip"
	codeName     = "code" // wazero's cache folder
)

// codeHead covers the table at the start of wazero's file. wazero checks the machine code after it.
const codeHead = 1 << 20

// state is what a warmed instance has besides its memory's content.
type state struct {
	Offset  int // of the stored part of memory
	Globals []global
	Buffers [3]uint64
}

type global struct {
	Name  string
	Value uint64
}

// A manifest lets Load notice damage.
type manifest struct {
	State state
	Code  string            // the path of the machine code
	Sums  map[string]uint32 // by path; the manifest's own is that of State
}

func (m manifest) sum(dir, name string) (uint32, error) {
	hash := crc32.NewIEEE()
	if name == manifestName {
		err := json.NewEncoder(hash).Encode(m.State)
		return hash.Sum32(), err
	}
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return 0, err
	}
	defer file.Close()
	length := int64(math.MaxInt64)
	if name == m.Code {
		length = codeHead
	}
	_, err = io.CopyBuffer(hash, io.LimitReader(file, length), make([]byte, 128<<10))
	return hash.Sum32(), err
}

func (m manifest) check(dir string, names ...string) error {
	for _, name := range names {
		if sum, err := m.sum(dir, name); err != nil {
			return err
		} else if sum != m.Sums[name] {
			return fmt.Errorf("%s is damaged", filepath.Join(dir, name))
		}
	}
	return nil
}

func readManifest(dir string) (m manifest, err error) {
	text, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err != nil {
		return m, err
	}
	if err := json.Unmarshal(text, &m); err != nil {
		return m, fmt.Errorf("%s is damaged: %w", filepath.Join(dir, manifestName), err)
	}
	return m, m.check(dir, manifestName)
}

func (m manifest) write(dir string) (err error) {
	m.Sums = map[string]uint32{}
	for _, name := range []string{manifestName, outlineName, memoryName, filesName, m.Code} {
		if m.Sums[name], err = m.sum(dir, name); err != nil {
			return err
		}
	}
	text, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, manifestName), text, 0o600)
}
