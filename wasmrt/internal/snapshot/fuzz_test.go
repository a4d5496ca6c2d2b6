package snapshot_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tryout-judge/tryout/wasmrt/internal/snapshot"
)

// Each pair of bytes of a script is an action and its place. No trace of any may outlast a reset.
func FuzzResetLeavesNothing(f *testing.F) {
	const page, capacity = snapshot.PageSize, 24 * snapshot.PageSize
	f.Add(uint32(0), []byte{2, 0, 1, 9, 2, 255, 3, 7, 0, 0, 1, 20})
	f.Add(uint32(2*page+5), []byte{2, 1, 0, 0, 0, 0, 3, 200})
	f.Fuzz(func(t *testing.T, firstUsed uint32, script []byte) {
		fresh := make([]byte, 4*page)
		copy(fresh[firstUsed%(4*page):], "image")
		offset, content := snapshot.Trim(fresh)
		path := filepath.Join(t.TempDir(), "memory")
		written := os.WriteFile(path, content, 0o600)
		image, err := snapshot.Open(path, offset)
		if err := errors.Join(written, err); err != nil {
			t.Fatal(err)
		}
		defer image.Close()
		memory, err := image.Map(capacity)
		if err != nil {
			t.Fatal(err)
		}
		defer memory.Close()

		model := bytes.Clone(fresh)
		for step := range slices.Chunk(script[:min(len(script)&^1, 60)], 2) {
			switch at := (len(model) - 1) * int(step[1]) / 255; step[0] % 4 {
			case 0:
				err, model = memory.Reset(), bytes.Clone(fresh)
			case 1:
				size := min(len(model)+page*int(step[1]), capacity)
				err, model = memory.Grow(size), append(model, make([]byte, size-len(model))...)
			case 2:
				memory.Bytes()[at], model[at] = step[0], step[0]
			default:
				for ; at < len(model); at += 4096 * (1 + int(step[0]/4)) {
					memory.Bytes()[at], model[at] = step[0], step[0]
				}
			}
			if err != nil || !bytes.Equal(memory.Bytes(), model) {
				t.Fatalf("after %v the memory differs from a plain copy: %v", step, err)
			}
		}
	})
}
