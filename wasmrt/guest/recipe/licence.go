package recipe

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A Licence says where a source states its terms: in a file of text, or in the comments that open a C file.
type Licence struct {
	Name   string // of the component
	Source Source
	File   string
}

// Licences is a stage whose folder has one file for each of the given licences, and one for the C library.
func Licences(licences []Licence) *Stage {
	licences = append(licences, Licence{"wasi-libc", wasiLibcSource(), "share/doc/wasi-libc/copyright"})
	return &Stage{Name: "licences", Inputs: []any{licences}, Build: func(ctx context.Context, job *Job) error {
		for _, l := range licences {
			if err := l.extract(ctx, job); err != nil {
				return fmt.Errorf("the licence of %s: %w", l.Name, err)
			}
		}
		return nil
	}}
}

func (l Licence) extract(ctx context.Context, job *Job) error {
	dir := filepath.Join(job.Scratch, l.Source.SHA256)
	if _, err := os.Stat(dir); err != nil {
		if err := job.Unpack(ctx, l.Source, dir); err != nil {
			return err
		}
	}
	content, err := os.ReadFile(filepath.Join(dir, l.File))
	if err != nil {
		return err
	}
	text := string(content)
	if filepath.Ext(l.File) == ".c" {
		text, _, _ = strings.Cut(text, "\n#")
	}
	return WriteFile(filepath.Join(job.Out, l.Name), []byte(text))
}
