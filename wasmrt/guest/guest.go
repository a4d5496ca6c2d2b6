package guest

import (
	"archive/zip"
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

//go:embed all:built
var built embed.FS

// ErrNotBuilt means that a guest is neither in this binary nor in the user's cache. Build mends that.
var ErrNotBuilt = errors.New("not built yet: run `go run ./wasmrt/guest/build`")

// A Guest is one built interpreter.
type Guest struct {
	Name  string
	Hash  string // of the module and the files
	Files fs.FS  // the read-only tree; a file is decompressed each time it is read

	archive *zip.Reader
}

// Module decompresses the WebAssembly module.
func (g Guest) Module() ([]byte, error) {
	return fs.ReadFile(g.archive, recipe.ModuleName)
}

// Load finds a guest in the binary or, as after `go install`, in the user's cache.
func Load(name string) (Guest, error) {
	file, err := built.Open("built/" + name + ".zip")
	if err != nil {
		return loadCached(name)
	}
	info, err := file.Stat()
	if err != nil {
		return Guest{}, err
	}
	// An embedded file is read in place, so that its pages count against no process until they are used.
	return open(name, file.(io.ReaderAt), info.Size())
}

func loadCached(name string) (Guest, error) {
	path, err := locate(name, io.Discard, (*recipe.Cache).Find)
	if errors.Is(err, fs.ErrNotExist) {
		return Guest{}, fmt.Errorf("the %s interpreter is %w", name, ErrNotBuilt)
	}
	if err != nil {
		return Guest{}, err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return Guest{}, err
	}
	return open(name, bytes.NewReader(content), int64(len(content)))
}

func open(name string, content io.ReaderAt, size int64) (Guest, error) {
	archive, err := zip.NewReader(content, size)
	if err != nil {
		return Guest{}, fmt.Errorf("the %s interpreter is damaged: %w", name, err)
	}
	var files fs.FS = embed.FS{}
	if _, err := fs.Stat(archive, recipe.FilesName); err == nil {
		if files, err = fs.Sub(archive, recipe.FilesName); err != nil {
			return Guest{}, err
		}
	}
	return Guest{Name: name, Hash: archive.Comment, Files: files, archive: archive}, nil
}
