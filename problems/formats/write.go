package formats

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/own"
)

// Write saves p in Tryout's own format, keeping all that bears on a verdict or a score.
// The folder must be empty or absent, and gets the whole problem or nothing.
func Write(p *problems.Problem, dir string) error {
	return create(dir, func(draft string) error { return own.Write(p, draft) })
}

// create lets fill work in a hidden folder, which becomes dir only if all went well.
func create(dir string, fill func(draft string) error) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if entries, err := os.ReadDir(dir); len(entries) > 0 || err != nil && !os.IsNotExist(err) {
		return fmt.Errorf("%s is in the way: choose a new or empty folder%.0w", dir, os.ErrExist)
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(dir), ".tryout-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	draft := filepath.Join(scratch, filepath.Base(dir))
	if err := os.Mkdir(draft, 0o755); err != nil {
		return err
	}
	if err := fill(draft); err != nil {
		return err
	}
	if _, err := os.Stat(dir); err != nil {
		return os.Rename(draft, dir)
	}
	// The empty folder stays, since it may be someone's working folder.
	entries, err := os.ReadDir(draft)
	for _, entry := range entries {
		if err == nil {
			err = os.Rename(filepath.Join(draft, entry.Name()), filepath.Join(dir, entry.Name()))
		}
	}
	return err
}
