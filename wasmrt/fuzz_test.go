package wasmrt

import (
	"bytes"
	"slices"
	"testing"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/internal/wire"
)

// Whatever a worker asks for, it gets that very part of its own job's data, or an error.
func FuzzFetch(f *testing.F) {
	f.Add(wire.StdinBlob, int64(3), int64(5))
	f.Add(0, int64(990), int64(10))
	f.Add(1, int64(-1), int64(1<<62))
	contents := [][]byte{bytes.Repeat([]byte("0123456"), 100), bytes.Repeat([]byte("abcdefghij"), 100)}
	f.Fuzz(func(t *testing.T, blob int, offset, length int64) {
		s := newSession(sandbox.Spec{Stdin: sandbox.Bytes(contents[0]), Files: []sandbox.File{{Name: "a", Content: sandbox.Bytes(contents[1])}}})
		defer s.close()
		for _, at := range []int64{offset, offset / 2, offset + length} {
			got, err := s.blobs.fetch(wire.Fetch{Blob: blob, Offset: at, Length: length})
			if err == nil && length != 0 && !slices.Equal(got, contents[blob+1][at:at+length]) {
				t.Fatalf("at %d it gets %q", at, got)
			}
		}
	})
}
