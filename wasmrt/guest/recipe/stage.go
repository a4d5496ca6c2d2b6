// Package recipe is the kit that the guests are built with: pinned downloads, a C toolchain for WASI,
// and stages that are kept in the user's cache folder under the hash of all that goes into them.
package recipe

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
)

// A Stage is one step of a recipe, which fills a folder. It is built once for each Hash.
type Stage struct {
	Name string
	// Needs are built first, side by side.
	Needs []*Stage
	// Inputs are the flags, edits and sources that Build uses: plain values, hashed as %#v prints them.
	Inputs []any
	// Files are copied into Job.Scratch before Build.
	Files fs.FS
	// Revision is raised when Build itself changes in a way that Inputs and Files do not show.
	Revision int
	Build    func(ctx context.Context, job *Job) error
}

// Hash names all that goes into the stage. It needs no toolchain and no network.
func (s *Stage) Hash() (string, error) {
	sum := sha256.New()
	_, _ = fmt.Fprintf(sum, "%s %d %#v\n", s.Name, s.Revision, s.Inputs)
	for _, need := range s.Needs {
		hash, err := need.Hash()
		if err != nil {
			return "", err
		}
		_, _ = fmt.Fprintln(sum, hash)
	}
	if s.Files != nil {
		if err := hashTree(sum, s.Files); err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:8]), nil
}

func hashTree(sum io.Writer, tree fs.FS) error {
	return walkFiles(tree, func(name string, content []byte) error {
		_, err := fmt.Fprintf(sum, "%q %d\n%s", name, len(content), content)
		return err
	})
}

func walkFiles(tree fs.FS, visit func(name string, content []byte) error) error {
	return fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		return visit(name, content)
	})
}
