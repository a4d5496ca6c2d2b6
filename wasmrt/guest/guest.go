package guest

import (
	"archive/zip"
	"embed"
	"fmt"
	"io"
	"io/fs"

	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

//go:embed all:built
var built embed.FS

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
// If neither has it, the error is recipe.ErrNotBuilt, which Build mends.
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
	archive, err := zip.NewReader(file.(io.ReaderAt), info.Size())
	if err != nil {
		return Guest{}, fmt.Errorf("the %s interpreter is damaged: %w", name, err)
	}
	return open(name, archive)
}

func loadCached(name string) (Guest, error) {
	asset, err := Recipe(name)
	if err != nil {
		return Guest{}, err
	}
	archive, err := asset.Open()
	if err != nil {
		return Guest{}, err
	}
	return open(name, archive)
}

func open(name string, archive *zip.Reader) (Guest, error) {
	var files fs.FS = embed.FS{}
	if _, err := fs.Stat(archive, recipe.FilesName); err == nil {
		if files, err = fs.Sub(archive, recipe.FilesName); err != nil {
			return Guest{}, err
		}
	}
	return Guest{Name: name, Hash: archive.Comment, Files: files, archive: archive}, nil
}
