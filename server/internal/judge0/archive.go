package judge0

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/sandbox"
)

// listFiles finds the files of a ZIP and their size together, and unpacks nothing.
// Package zip fails a read that runs past an entry's declared size, so the declared sizes can be trusted.
func listFiles(archive []byte, maxFiles int, maxBytes int64) (entries []*zip.File, size int64, err error) {
	tooLarge := fmt.Errorf("is, or unpacks to, more than the %d bytes that stdin and expected_output leave", maxBytes)
	if int64(len(archive)) > maxBytes {
		return nil, 0, tooLarge
	}
	reader, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, 0, errors.New("is not a whole ZIP archive")
	}
	for _, entry := range reader.File {
		entry.Name = strings.ReplaceAll(entry.Name, `\`, "/")
		switch {
		case strings.HasSuffix(entry.Name, "/") || slices.ContainsFunc(strings.Split(entry.Name, "/"), isLitter):
			continue
		case !entry.Mode().IsRegular():
			return nil, 0, fmt.Errorf("%.100q is a link or a device: pack only plain files", entry.Name)
		case len(entries) == maxFiles:
			return nil, 0, fmt.Errorf("has more than %d files", maxFiles)
		case entry.UncompressedSize64 > uint64(maxBytes-size):
			return nil, 0, tooLarge
		}
		entries, size = append(entries, entry), size+int64(entry.UncompressedSize64)
	}
	return entries, size, nil
}

// unpack reads entries into memory. The caller checks the names.
func unpack(entries []*zip.File) (files []sandbox.File, err error) {
	for _, entry := range entries {
		content, err := readEntry(entry)
		if err != nil {
			return nil, fmt.Errorf("%.100q cannot be unpacked (%w): pack it with Deflate and no password", entry.Name, err)
		}
		files = append(files, sandbox.File{Name: path.Clean(entry.Name), Content: sandbox.Bytes(content)})
	}
	return files, nil
}

// isLitter knows the folders that get into an archive without its author's meaning them to.
func isLitter(folder string) bool {
	return folder == "__MACOSX" || folder == "__pycache__"
}

func readEntry(entry *zip.File) ([]byte, error) {
	content, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(content)
}
