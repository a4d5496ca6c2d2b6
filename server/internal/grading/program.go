package grading

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/sandbox"
)

// Program makes a job of files on disk, of which the first is the entry.
// The others keep their place beside it, or join it if they lie elsewhere.
func Program(catalog *language.Catalog, languageName string, paths ...string) (judge.Job, error) {
	job := judge.Job{Language: languageName}
	for _, path := range paths {
		content, err := fileContent(path)
		if err != nil {
			return job, err
		}
		name, err := filepath.Rel(filepath.Dir(paths[0]), path)
		if err != nil || !filepath.IsLocal(name) {
			name = filepath.Base(path)
		}
		job.Files = append(job.Files, sandbox.File{Name: filepath.ToSlash(name), Content: content})
	}
	entry := &job.Files[0]
	if languageName == "" {
		l, ok := catalog.ForFile(entry.Name)
		if !ok {
			return job, fmt.Errorf("%s: its extension names no language: choose one with --language", paths[0])
		}
		job.Language = l.ID
	} else if l, err := catalog.Find(languageName); err == nil && !l.IsSource(entry.Name) {
		entry.Name = l.Main
	}
	job.Entry = entry.Name
	return job, nil
}

// WithModules adds to a program's paths the source files beside its entry that it imports or includes.
func WithModules(paths []string) []string {
	var given []string
	for _, path := range paths {
		given = append(given, filepath.Base(path))
	}
	n := neighboursIn(filepath.Dir(paths[0]), given...)
	n.takeFor(given[0])
	paths = slices.Clone(paths)
	for _, name := range n.names() {
		if code.MatchString(name) {
			paths = append(paths, filepath.Join(n.dir, name))
		}
	}
	return paths
}

// fileContent reads nothing yet, so that a file past the size limit is refused at once.
func fileContent(path string) (*sandbox.Blob, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file", path)
	}
	return sandbox.FromFS(os.DirFS(filepath.Dir(path)), filepath.Base(path))
}
