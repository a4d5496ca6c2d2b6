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
	spec    sandbox.Spec
	cursors map[int]*cursor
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
	if b.cursors[part.Blob] == nil {
		b.cursors[part.Blob] = &cursor{content: file.Content}
	}
	data := make([]byte, part.Length)
	if err := b.cursors[part.Blob].read(data, part.Offset); err != nil {
		return nil, fmt.Errorf("reading %s: %w", file.Name, err)
	}
	return data, nil
}

func (b *blobs) close() {
	for _, c := range b.cursors {
		c.close()
	}
}

// A cursor keeps a blob open, because it is usually read on from the same place.
type cursor struct {
	content  *sandbox.Blob
	reader   io.ReadCloser
	position int64
}

func (c *cursor) read(p []byte, offset int64) (err error) {
	if _, seekable := c.reader.(io.Seeker); c.reader == nil || offset < c.position && !seekable {
		c.close()
		reader, err := c.content.Open()
		if err != nil {
			return err
		}
		c.reader, c.position = reader, 0
	}
	if seeker, ok := c.reader.(io.Seeker); ok {
		_, err = seeker.Seek(offset, io.SeekStart)
	} else {
		_, err = io.CopyN(io.Discard, c.reader, offset-c.position)
	}
	if err == nil {
		_, err = io.ReadFull(c.reader, p)
	}
	c.position = offset + int64(len(p))
	return err
}

func (c *cursor) close() {
	if c.reader != nil {
		_ = c.reader.Close() // it was only read
		c.reader = nil
	}
}
