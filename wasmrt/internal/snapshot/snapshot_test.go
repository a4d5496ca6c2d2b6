package snapshot_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/tryout-judge/tryout/wasmrt/internal/snapshot"
)

// Two memories of one image behave as two plain copies of it, through writes, growth and resets.
func TestMemoriesArePrivateCopies(t *testing.T) {
	const page, capacity = snapshot.PageSize, 128 * snapshot.PageSize
	fresh := append(make([]byte, 3*page+5), bytes.Repeat([]byte("image"), page)...)[:8*page]
	offset, content := snapshot.Trim(fresh)
	if offset != 3*page {
		t.Fatalf("trimmed %d bytes", offset)
	}
	path := filepath.Join(t.TempDir(), "memory")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	image, err := snapshot.Open(path, offset)
	if err != nil {
		t.Fatal(err)
	}
	defer image.Close()

	rapid.Check(t, func(t *rapid.T) {
		var memories [2]*snapshot.Memory
		var models [2][]byte
		for i := range memories {
			if memories[i], err = image.Map(capacity); err != nil {
				t.Fatal(err)
			}
			defer memories[i].Close()
			models[i] = bytes.Clone(fresh)
		}
		for range rapid.IntRange(1, 12).Draw(t, "steps") {
			i := rapid.IntRange(0, 1).Draw(t, "memory")
			switch size := len(models[i]); rapid.IntRange(0, 3).Draw(t, "action") {
			case 0:
				err, models[i] = memories[i].Reset(), bytes.Clone(fresh)
			case 1:
				size = min(size+page*rapid.SampledFrom([]int{1, 5, 40}).Draw(t, "pages"), capacity)
				err, models[i] = memories[i].Grow(size), append(models[i], make([]byte, size-len(models[i]))...)
			default:
				for _, at := range rapid.SliceOf(rapid.IntRange(0, size/1000)).Draw(t, "places") {
					at = (size - 1 + at*4093) % size
					memories[i].Bytes()[at]++
					models[i][at]++
				}
			}
			if err != nil {
				t.Fatal(err)
			}
			for i, m := range memories {
				if !bytes.Equal(m.Bytes(), models[i]) {
					t.Fatalf("memory %d is not what was written to it", i)
				}
			}
		}
		if memories[0].Grow(capacity+page) == nil {
			t.Fatal("grew past the capacity")
		}
	})
	if stored, _ := os.ReadFile(path); !bytes.Equal(stored, content) {
		t.Error("the image's file has changed")
	}
}
