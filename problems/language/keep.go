package language

import (
	"bytes"
	"encoding/gob"
	"os"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
)

// A compilation that took slowCompilation is kept on disk, so that a checker built with testlib.h
// costs its seconds once and not in every command.
const (
	slowCompilation = 2 * time.Second
	keptBytes       = 256 << 20
	keptName        = "compilation.gob"
)

type keptCompilation struct {
	Output string
	Files  []keptFile
}

type keptFile struct {
	Name       string
	Data       []byte
	Executable bool
}

// keep may fail unnoticed: that only costs time later.
func (b *Builder) keep(k key, made compilation) {
	kept := keptCompilation{Output: made.output}
	for _, file := range made.artifacts {
		data, err := file.Content.ReadAll()
		if err != nil {
			return
		}
		kept.Files = append(kept.Files, keptFile{file.Name, data, file.Executable})
	}
	var encoded bytes.Buffer
	if b.kept.dir != "" && gob.NewEncoder(&encoded).Encode(kept) == nil {
		_ = b.kept.put(k, sandbox.File{Name: keptName, Content: sandbox.Bytes(encoded.Bytes())})
	}
}

func (b *Builder) recall(k key) (compilation, bool) {
	if !b.kept.has(k) {
		return compilation{}, false
	}
	var kept keptCompilation
	encoded, err := os.ReadFile(b.kept.file(k, keptName))
	if err != nil || gob.NewDecoder(bytes.NewReader(encoded)).Decode(&kept) != nil {
		return compilation{}, false
	}
	made := compilation{output: kept.Output}
	for _, file := range kept.Files {
		made.artifacts = append(made.artifacts, sandbox.File{Name: file.Name, Content: sandbox.Bytes(file.Data), Executable: file.Executable})
	}
	return made, true
}
