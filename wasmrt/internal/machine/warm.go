package machine

import (
	"errors"
	"fmt"
	"os"
	"path"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/internal/memfs"
	"github.com/tryout-judge/tryout/wasmrt/internal/meter"
	"github.com/tryout-judge/tryout/wasmrt/internal/snapshot"
)

// NewFS makes the file system of one run, to which the program may add limit bytes.
func (im *Image) NewFS(limit int64) *memfs.FS {
	return memfs.New(im.files, limit, path.Base(sandbox.WorkDir), "tmp")
}

// warm starts the guest, writes its memory to file, and returns the rest of its state.
func (im *Image) warm(file string, metered meter.Module) (state, error) {
	for _, name := range metered.Globals {
		im.state.Globals = append(im.state.Globals, global{Name: name})
	}
	in, err := im.instantiate(usualLimit)
	if err != nil {
		return state{}, err
	}
	defer in.close()
	for _, segment := range metered.Data {
		if !in.module.Memory().Write(segment.Offset, segment.Bytes) {
			return state{}, errors.New("the guest's data lies outside its memory")
		}
	}

	var host warmingHost
	c := newCall(in, Program{Host: &host, FS: im.NewFS(usualLimit), Stdin: memfs.NewFile(0, nil)}, [3]uint64{})
	for _, name := range []string{"_initialize", "tryout_warm"} {
		if outcome, err := c.invoke(in.module.ExportedFunction(name)); err != nil {
			return state{}, err
		} else if !outcome.Succeeded() {
			return state{}, fmt.Errorf("%s %s with code %d: %s\n%s", name, outcome.Stop, outcome.ExitCode, outcome.Detail, host.output)
		}
	}

	offset, content := snapshot.Trim(in.memory.Bytes())
	warmed := state{Offset: offset, Globals: im.state.Globals, Buffers: c.buffers}
	for i, global := range in.globals {
		warmed.Globals[i].Value = global.Get()
	}
	return warmed, os.WriteFile(file, content, 0o600)
}

// A warmingHost sets no limits, and keeps the output to explain a failure.
type warmingHost struct{ output []byte }

func (h *warmingHost) Write(_ int, p []byte)       { h.output = append(h.output, p...) }
func (*warmingHost) Check()                        {}
func (*warmingHost) Wait(bool, time.Duration) bool { return false }
func (*warmingHost) Read([]byte) int               { return 0 }
func (*warmingHost) CPU() time.Duration            { return 0 }
