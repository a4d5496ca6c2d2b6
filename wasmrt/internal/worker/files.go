package worker

import (
	"bytes"
	"context"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/internal/memfs"
	"github.com/tryout-judge/tryout/wasmrt/internal/wire"
)

func (r *run) provide(files *memfs.FS) {
	for i, file := range r.Files {
		files.Put(path.Base(sandbox.WorkDir)+"/"+file.Name, file.Size, r.source(i, file))
	}
}

// collect returns the files that were asked for. Through links they could amount to more than
// the folder can hold, and then it reports false.
func (r *run) collect(files *memfs.FS) (collected []wire.Blob, complete bool) {
	if len(r.Collect) == 0 {
		return nil, true
	}
	room := r.Limits.Disk
	for _, file := range r.Files {
		room += file.Size
	}
	folder, _ := files.Find(files.Root, sandbox.WorkDir, false) // the root is read-only, so it is still there
	for name, file := range folder.Node.Files() {
		if !(sandbox.Spec{Collect: r.Collect}).Collects(name) || sandbox.CheckName(name) != nil {
			continue
		}
		if room -= file.Size(); room < 0 {
			return nil, false
		}
		data := make([]byte, file.Size())
		if _, err := file.Read(data, 0); err == nil { // it fails only in a run that has been stopped
			collected = append(collected, wire.Blob{Name: name, Data: data})
		}
	}
	slices.SortFunc(collected, func(a, b wire.Blob) int { return strings.Compare(a.Name, b.Name) })
	return collected, true
}

func (r *run) source(index int, blob wire.Blob) io.ReaderAt {
	if int64(len(blob.Data)) == blob.Size {
		return bytes.NewReader(blob.Data)
	}
	return remoteBlob{run: r, index: index, size: blob.Size}
}

// A window is the part of a large blob that a run holds.
type window struct {
	blob   int
	offset int64
	data   []byte
}

// A remoteBlob is read from the Runner. memfs never reads past its size.
type remoteBlob struct {
	run   *run
	index int
	size  int64
}

func (b remoteBlob) ReadAt(p []byte, offset int64) (read int, err error) {
	for w := &b.run.windows[(b.index-wire.StdinBlob)%len(b.run.windows)]; read < len(p); {
		at := offset + int64(read)
		if w.blob != b.index || at < w.offset || at >= w.offset+int64(len(w.data)) {
			answer := b.run.ask(wire.Report{Fetch: &wire.Fetch{Blob: b.index, Offset: at, Length: min(wire.MaxFetch, b.size-at)}})
			if answer == nil {
				return read, context.Canceled
			}
			*w = window{blob: b.index, offset: at, data: answer.Data}
		}
		read += copy(p[read:], w.data[at-w.offset:])
	}
	return read, nil
}
