package wasmrt

import (
	"errors"
	"fmt"
	"io"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/internal/wire"
)

// inlineBytes is how much of a run's files and input goes with the order to start.
const inlineBytes = 256 << 10

// blobs gives the worker a Spec's content, holding little of it at a time.
type blobs struct {
	spec sandbox.Spec

	// The blob that was read last, which is usually read on from the same place.
	index    int
	reader   io.ReadCloser
	position int64
}

func (b *blobs) start(entry string) (*wire.Start, error) {
	spec := b.spec
	start := &wire.Start{
		Entry: entry, Args: spec.Args, Env: spec.Env, Live: spec.Live != nil, Terminal: spec.Terminal,
		StopOnLack: spec.StopOnLack, Collect: spec.Collect, Limits: spec.Limits,
	}
	var failure error
	room := int64(inlineBytes)
	describe := func(name string, content *sandbox.Blob) wire.Blob {
		blob := wire.Blob{Name: name, Size: content.Size()}
		if blob.Size <= room {
			room -= blob.Size
			var err error
			if blob.Data, err = content.ReadAll(); err != nil {
				failure = fmt.Errorf("reading %s: %w", name, err)
			}
		}
		return blob
	}
	for _, file := range spec.Files {
		start.Files = append(start.Files, describe(file.Name, file.Content))
	}
	if !start.Live {
		start.Stdin = describe("the input", spec.Stdin)
	}
	return start, failure
}

func (b *blobs) fetch(part wire.Fetch) ([]byte, error) {
	if part.Blob < wire.StdinBlob || part.Blob >= len(b.spec.Files) || part.Offset < 0 || part.Length < 0 || part.Length > wire.MaxFetch {
		return nil, errors.New("the WebAssembly worker asked for content that does not exist")
	}
	file := sandbox.File{Name: "the input", Content: b.spec.Stdin}
	if part.Blob != wire.StdinBlob {
		file = b.spec.Files[part.Blob]
	}
	data := make([]byte, part.Length)
	err := b.seek(part.Blob, file.Content, part.Offset)
	if err == nil {
		_, err = io.ReadFull(b.reader, data)
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", file.Name, err)
	}
	b.position = part.Offset + part.Length
	return data, nil
}

func (b *blobs) seek(index int, content *sandbox.Blob, offset int64) (err error) {
	_, seekable := b.reader.(io.Seeker)
	if b.reader == nil || index != b.index || offset < b.position && !seekable {
		b.close()
		reader, err := content.Open()
		if err != nil {
			return err
		}
		b.reader, b.index, b.position = reader, index, 0
	}
	if seeker, ok := b.reader.(io.Seeker); ok {
		_, err = seeker.Seek(offset, io.SeekStart)
	} else {
		_, err = io.CopyN(io.Discard, b.reader, offset-b.position)
	}
	return err
}

func (b *blobs) close() {
	if b.reader != nil {
		_ = b.reader.Close() // it was only read
		b.reader = nil
	}
}
