package wasi

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"pgregory.net/rapid"

	"github.com/tryout-judge/tryout/wasmrt/internal/memfs"
)

// What the calls mean to a program is tested through the real guests, in package wasmrt.

type quietHost struct{}

func (quietHost) Charge(int)                    {}
func (quietHost) Write(int, []byte)             {}
func (quietHost) Wait(bool, time.Duration) bool { return true }
func (quietHost) Read([]byte) int               { return 0 }
func (quietHost) CPU() time.Duration            { return 0 }
func (quietHost) Exit(int)                      {}

// withstandsAnyCalls: no arguments make a call panic, other than with ErrFault, or change the shared files.
func withstandsAnyCalls(t *rapid.T) {
	base := NewBase(fstest.MapFS{"usr/a": {Data: []byte("shared")}})
	s := New(Config{Host: quietHost{}, FS: memfs.New(base, 1<<12, "box"), Args: []string{"x"}})
	memory := make(Memory, 1024)
	// Each path is in a slot of its own, where a call will find it once its arguments say so.
	paths := []string{"box/a", "box/b", "box/a/b", "usr/a", "usr", "box", "box/../usr/a", "dev/stdin", "dev/zero", "..", "a", "box/a/"}
	pathArguments := map[string][]int{"path_open": {2}, "path_link": {2, 5}, "path_rename": {1, 4}, "path_symlink": {0, 3}, "path_filestat_set_times": {2}}
	usual := rapid.SampledFrom([]uint64{3, 4, 0, 1, 5, 2, 8, 64, 512, 66, 1023, 1 << 31, 1<<32 - 1, 1<<63 - 1, 1<<64 - 1})

	for range 200 {
		for i, path := range paths {
			copy(memory[768+16*i:], path)
		}
		memory.put32(0, 512)
		memory.put32(4, 9)
		f := rapid.SampledFrom(Functions()).Draw(t, "function")
		args := make([]uint64, len(f.Params))
		for i := range args {
			if args[i] = usual.Draw(t, "argument"); f.Params[i] == 'i' {
				args[i] = uint64(uint32(args[i]))
			}
		}
		places := pathArguments[f.Name]
		if places == nil && strings.HasPrefix(f.Name, "path_") {
			places = []int{1}
		}
		for _, at := range places {
			i := rapid.IntRange(0, len(paths)-1).Draw(t, "path")
			args[at], args[at+1] = uint64(768+16*i), uint64(len(paths[i]))
		}
		func() {
			defer func() {
				if cause := recover(); cause != nil {
					if err, _ := cause.(error); !errors.Is(err, ErrFault) {
						t.Fatalf("%s%v: %v", f.Name, args, cause)
					}
				}
			}()
			f.Call(s, memory, args)
		}()
	}

	next := memfs.New(base, 1, "box")
	place, err := next.Find(next.Root, "usr/a", true)
	if err != nil || place.Node == nil {
		t.Fatalf("the shared file is gone: %v", err)
	}
	content := make([]byte, 16)
	if n, _ := place.Node.Read(content, 0); string(content[:n]) != "shared" || place.Node.Links != 1 || place.Node.Modified != place.Node.Accessed {
		t.Fatalf("the shared file is now %+v", place.Node)
	}
}

func TestWithstandsAnyCalls(t *testing.T) { rapid.Check(t, withstandsAnyCalls) }

func FuzzWithstandsAnyCalls(f *testing.F) { f.Fuzz(rapid.MakeFuzz(withstandsAnyCalls)) }
