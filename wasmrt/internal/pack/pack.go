// Package pack turns a warmed guest into the files that a browser downloads.
//
// Each is one Brotli stream. The core holds the length of a header (four bytes, little-endian), that header in
// JSON, the metered module, the snapshot's memory, and the contents of the header's Files. The rest holds the
// contents of its Later files. frontend/src/browser/worker/image.ts reads them.
package pack

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/andybalholm/brotli"

	"github.com/tryout-judge/tryout/wasmrt/guest"
	"github.com/tryout-judge/tryout/wasmrt/internal/machine"
	"github.com/tryout-judge/tryout/wasmrt/internal/meter"
)

// Format changes whenever Write would make other files of the same guest.
const Format = "1"

const (
	indexName = "index.json"
	// The core is a sixth smaller at 10 than at 9, for ten times the work. Few visitors need the rest.
	coreQuality, restQuality = 10, 7
	windowBits               = 24
)

// A Pack is a guest's files for browsers.
type Pack struct {
	// Core runs most programs. Rest is the remainder of the library, and nil if there is none.
	Core File
	Rest *File
}

// A File is one download.
type File struct {
	Name      string // the guest's, and a hash of the content
	Size      int64
	Integrity string // as for a script element
	Path      string `json:"-"`
}

type header struct {
	Module  int               `json:"module"`
	Memory  int               `json:"memory"`
	Offset  int               `json:"offset"`
	Globals map[string]uint64 `json:"globals"`
	Buffers [3]uint64         `json:"buffers"`
	Files   []entry           `json:"files"`
	Later   []entry           `json:"later"`
}

type entry struct {
	Name string `json:"name"`
	Size int    `json:"size"`
	// Optional marks a file without which a program is only slower.
	Optional bool `json:"optional,omitempty"`
}

// Write fills the empty folder dir.
func Write(dir string, g guest.Guest, snapshot machine.Snapshot) error {
	core, rest, err := layOut(g, snapshot)
	if err != nil {
		return err
	}
	var p Pack
	if p.Core, err = store(dir, g.Name, core, coreQuality); err != nil {
		return err
	}
	if len(rest) > 0 {
		p.Rest = new(File)
		if *p.Rest, err = store(dir, g.Name, rest, restQuality); err != nil {
			return err
		}
	}
	index, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, indexName), index, 0o600)
}

func layOut(g guest.Guest, snapshot machine.Snapshot) (core, rest [][]byte, err error) {
	module, err := g.Module()
	if err != nil {
		return nil, nil, err
	}
	metered, err := meter.RewriteBounded(module)
	if err != nil {
		return nil, nil, err
	}
	h := header{
		Module: len(metered.Binary), Memory: len(snapshot.Memory), Offset: snapshot.Offset,
		Globals: snapshot.Globals, Buffers: snapshot.Buffers, Files: []entry{}, Later: []entry{},
	}
	core = [][]byte{metered.Binary, snapshot.Memory}
	err = fs.WalkDir(g.Files, ".", func(name string, found fs.DirEntry, err error) error {
		if err != nil || found.IsDir() {
			return err
		}
		content, err := fs.ReadFile(g.Files, name)
		if inCore(name) {
			core, h.Files = append(core, content), append(h.Files, entry{Name: name, Size: len(content)})
		} else {
			rest, h.Later = append(rest, content), append(h.Later, entry{Name: name, Size: len(content), Optional: isBytecode(name)})
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	text, err := json.Marshal(h)
	return append([][]byte{binary.LittleEndian.AppendUint32(nil, uint32(len(text))), text}, core...), rest, err
}

func store(dir, guestName string, pieces [][]byte, quality int) (File, error) {
	var packed bytes.Buffer
	w := brotli.NewWriterOptions(&packed, brotli.WriterOptions{Quality: quality, LGWin: windowBits})
	for _, piece := range pieces {
		if _, err := w.Write(piece); err != nil {
			return File{}, err
		}
	}
	if err := w.Close(); err != nil {
		return File{}, err
	}
	sum := sha256.Sum256(packed.Bytes())
	// A static host may add a Content-Encoding to a name that ends in .br.
	file := File{Name: fmt.Sprintf("%s-%x.bin", guestName, sum[:10]), Size: int64(packed.Len()), Integrity: integrity(sum)}
	return file, os.WriteFile(filepath.Join(dir, file.Name), packed.Bytes(), 0o600)
}

func integrity(sum [sha256.Size]byte) string {
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

// Open finds what Write left in dir. Any error means that it must be written again.
func Open(dir string) (p Pack, err error) {
	index, err := os.ReadFile(filepath.Join(dir, indexName))
	if err != nil {
		return p, err
	}
	if err := json.Unmarshal(index, &p); err != nil {
		return p, err
	}
	err = p.Core.find(dir)
	if p.Rest != nil {
		err = errors.Join(err, p.Rest.find(dir))
	}
	return p, err
}

func (f *File) find(dir string) error {
	f.Path = filepath.Join(dir, f.Name)
	content, err := os.ReadFile(f.Path)
	if err == nil && integrity(sha256.Sum256(content)) != f.Integrity {
		return fmt.Errorf("%s is damaged", f.Path)
	}
	return err
}
