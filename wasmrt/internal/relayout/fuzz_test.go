package relayout

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/tryout-judge/tryout/wasmrt/internal/testguest"
)

// What rearranged code does when it runs is tested in package machine.

func compiled(f *testing.F, module []byte) []byte {
	dir := f.TempDir()
	cache, err := wazero.NewCompilationCacheWithDir(dir)
	if err != nil {
		f.Fatal(err)
	}
	defer cache.Close(f.Context())
	engine := wazero.NewRuntimeWithConfig(f.Context(), wazero.NewRuntimeConfigCompiler().WithCompilationCache(cache))
	defer engine.Close(f.Context())
	if _, err := engine.CompileModule(f.Context(), module); err != nil {
		f.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
	if len(paths) != 1 {
		f.Fatalf("wazero cached %q", paths)
	}
	file, err := os.ReadFile(paths[0])
	if err != nil {
		f.Fatal(err)
	}
	return file
}

// A file that is not understood is an error. One that is stays as it was, and always gives the same code.
func FuzzCacheFile(f *testing.F) {
	if runtime.GOARCH != "amd64" {
		f.Skip("only amd64 code is rearranged")
	}
	for _, module := range [][]byte{testguest.Module(testguest.Do(testguest.While(1), testguest.Call(0))), testguest.Random(1)} {
		file := compiled(f, module)
		if _, err := CacheFile(file); err != nil {
			f.Fatal(err)
		}
		f.Add(file)
	}
	// Its one function starts past the end of its code.
	f.Add([]byte("WAZEVO\x00\x01\x00\x00\x00\x09\x00\x00\x00\x00\x00\x00\x00" + strings.Repeat("\x00", 8+4+5)))
	f.Fuzz(func(t *testing.T, file []byte) {
		given := slices.Clone(file)
		first, err := CacheFile(given)
		if err != nil {
			return
		}
		if second, _ := CacheFile(given); !bytes.Equal(given, file) || !bytes.Equal(first, second) {
			t.Fatal("the same file gives other code the second time")
		}
	})
}
