package language

import (
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
)

// maxShelfEntries bounds the many tiny entries that the size alone would allow.
const maxShelfEntries = 256

// A shelf keeps folders on disk that can be made again, and drops those unused the longest to stay within
// its size. Any number of processes may share one. With no dir it keeps nothing.
type shelf struct {
	dir   string
	bytes int64
}

func (s shelf) path(k key) string {
	return filepath.Join(s.dir, hex.EncodeToString(k[:16]))
}

// has also counts as a use.
func (s shelf) has(k key) bool {
	return s.dir != "" && os.Chtimes(s.path(k), time.Time{}, time.Now()) == nil
}

// file returns the path of one of an entry's files, or "" if it has none of that name.
func (s shelf) file(k key, name string) string {
	path := filepath.Join(s.path(k), name)
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

// askedBefore reports whether k has been asked about already, so that nothing costly is made for a single use.
func (s shelf) askedBefore(k key) bool {
	if s.dir == "" || os.MkdirAll(s.dir, 0o755) != nil {
		return false
	}
	err := os.Mkdir(s.path(k)+".asked", 0o755)
	s.trim()
	return errors.Is(err, fs.ErrExist)
}

// put stores files that have no folder in their names, all or none.
func (s shelf) put(k key, files ...sandbox.File) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(s.dir, "draft-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	for _, file := range files {
		if err := writeDurably(filepath.Join(draft, file.Name), file.Content); err != nil {
			return err
		}
	}
	defer s.trim()
	// A sandboxed program has another user's identity, whatever this one's umask.
	return errors.Join(os.Chmod(draft, 0o755), os.Rename(draft, s.path(k)))
}

func writeDurably(path string, content *sandbox.Blob) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = content.WriteTo(file)
	return errors.Join(err, file.Sync(), file.Close(), os.Chmod(path, 0o644))
}

func (s shelf) trim() {
	entries := statAll(s.dir)
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	free := s.bytes
	for i, entry := range entries {
		path := filepath.Join(s.dir, entry.Name())
		for _, file := range statAll(path) {
			free -= file.Size()
		}
		if free < 0 || i >= maxShelfEntries {
			_ = os.RemoveAll(path)
		}
	}
}

// statAll leaves out what another process removes meanwhile.
func statAll(dir string) []fs.FileInfo {
	entries, _ := os.ReadDir(dir)
	var infos []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	return infos
}
