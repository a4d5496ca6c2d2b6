// Package archive presents a ZIP as a file system of plain files that is known to be within limits.
package archive

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Limits bound what an archive unpacks to.
type Limits struct {
	Bytes int64
	Files int
}

const (
	maxLinkDepth = 16
	maxLinkBytes = 4096
	encrypted    = 0x1 // in an entry's flags
)

// Open checks a ZIP and replaces each link in it with what it leads to.
// Package zip fails a read that runs past an entry's declared size, so the declared sizes can be trusted.
func Open(name string, limits Limits) (*zip.ReadCloser, error) {
	reader, err := zip.OpenReader(name)
	if errors.Is(err, zip.ErrFormat) {
		return nil, fmt.Errorf("%s is neither a folder nor a whole ZIP archive", name)
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	if reader.File, err = flatten(reader.File, limits); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), reader.Close())
	}
	return reader, nil
}

type flattener struct {
	entries []*zip.File // sorted by name
	limits  Limits
	plain   []*zip.File
	bytes   uint64
	visits  int
}

func flatten(entries []*zip.File, limits Limits) ([]*zip.File, error) {
	f := flattener{limits: limits}
	for _, entry := range entries {
		name := strings.ReplaceAll(entry.Name, `\`, "/")
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage437.NewDecoder().String(name) // ZIP's own default, which decodes any bytes
		}
		isDir := strings.HasSuffix(name, "/") || entry.Mode().IsDir()
		entry.Name = path.Clean(name)
		switch {
		case !fs.ValidPath(entry.Name) || strings.Contains(strings.SplitN(name, "/", 2)[0], ":"):
			return nil, fmt.Errorf("the entry %q leaves the package", name)
		case entry.Name == "." && !isDir:
			return nil, fmt.Errorf("the entry %q is a file without a name: pack it afresh", name)
		case entry.Flags&encrypted != 0:
			return nil, fmt.Errorf("%s is encrypted: pack it without a password", name)
		case entry.Method != zip.Store && entry.Method != zip.Deflate:
			return nil, fmt.Errorf("%s is packed by method %d: pack it with Deflate", name, entry.Method)
		case !isDir && !slices.Contains(strings.Split(entry.Name, "/"), "__MACOSX"):
			f.entries = append(f.entries, entry)
		}
	}
	slices.SortFunc(f.entries, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	for i, entry := range f.entries {
		if i > 0 && f.entries[i-1].Name == entry.Name || len(f.beneath(entry.Name)) > 0 {
			return nil, fmt.Errorf("%s is in the archive twice: pack it afresh", entry.Name)
		}
		if err := f.add(entry.Name, entry, 0); err != nil {
			return nil, err
		}
	}
	return f.plain, nil
}

// add puts the entry, or all that it links to, at name.
func (f *flattener) add(name string, entry *zip.File, depth int) error {
	if entry.Mode()&fs.ModeSymlink != 0 {
		return f.follow(name, entry, depth)
	}
	if len(f.plain) >= f.limits.Files {
		return fmt.Errorf("%s takes the archive past the limit of %d files", name, f.limits.Files)
	}
	if entry.UncompressedSize64 > uint64(f.limits.Bytes)-f.bytes {
		return fmt.Errorf("%s unpacks past the limit of %.4g MiB for the whole archive", name, float64(f.limits.Bytes)/(1<<20))
	}
	f.bytes += entry.UncompressedSize64
	plain := *entry
	plain.Name = name
	plain.SetMode(0o644)
	f.plain = append(f.plain, &plain)
	return nil
}

func (f *flattener) follow(name string, link *zip.File, depth int) error {
	if f.visits++; depth == maxLinkDepth || f.visits > maxLinkDepth*f.limits.Files {
		return fmt.Errorf("%s is a link that loops", link.Name)
	}
	content, err := link.Open()
	if err != nil {
		return fmt.Errorf("%s: %w", link.Name, err)
	}
	defer content.Close()
	to, err := io.ReadAll(io.LimitReader(content, maxLinkBytes))
	if err != nil {
		return fmt.Errorf("%s: %w", link.Name, err)
	}
	target := path.Join(path.Dir(link.Name), string(to))
	if path.IsAbs(string(to)) || !fs.ValidPath(target) {
		return fmt.Errorf("%s is a link to %s, which leaves the package: put a copy in its place", link.Name, to)
	}
	if i, ok := f.search(target); ok {
		return f.add(name, f.entries[i], depth+1)
	}
	inside := f.beneath(target)
	if len(inside) == 0 {
		return fmt.Errorf("%s is a link to %s, which is missing", link.Name, to)
	}
	for _, entry := range inside {
		if err := f.add(name+entry.Name[len(target):], entry, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (f *flattener) search(name string) (int, bool) {
	return slices.BinarySearchFunc(f.entries, name, func(e *zip.File, name string) int { return strings.Compare(e.Name, name) })
}

func (f *flattener) beneath(dir string) []*zip.File {
	from, _ := f.search(dir + "/")
	to, _ := f.search(dir + "0") // the character after the slash
	return f.entries[from:to]
}
