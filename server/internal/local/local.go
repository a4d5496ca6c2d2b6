// Package local is the folder in which the terminal grader keeps a project's cache, statistics and history.
package local

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Folder lies in the project's folder.
const Folder = ".tryout"

// Path is where a project keeps the file of that name. It refuses a folder with links in it,
// which a download could aim at the user's other files.
func Path(project, name string) (string, error) {
	dir := filepath.Join(project, Folder)
	if info, err := os.Lstat(dir); err == nil && !info.IsDir() {
		return "", fmt.Errorf("%s is a link or a file, and must be a folder: remove it", dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	for _, entry := range entries {
		if !entry.IsDir() && !entry.Type().IsRegular() {
			return "", fmt.Errorf("%s is a link, which is not followed: remove it", filepath.Join(dir, entry.Name()))
		}
	}
	return filepath.Join(dir, name), nil
}

// Prepare is Path for a file that will be written. The folder is its owner's alone, and tells git to ignore it.
func Prepare(project, name string) (string, error) {
	path, err := Path(project, name)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	ignore := filepath.Join(project, Folder, ".gitignore")
	if _, err := os.Stat(ignore); err == nil {
		return path, nil
	}
	return path, os.WriteFile(ignore, []byte("*\n"), 0o600)
}

// Replace writes a file whole or not at all. A link of that name is replaced, and not followed.
func Replace(path string, content []byte) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".draft-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Chmod(0o644), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
