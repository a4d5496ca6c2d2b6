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

// unpack reads a ZIP into memory. The caller checks the names.
// Package zip fails a read that runs past an entry's declared size, so the declared sizes can be trusted.
func unpack(archive []byte, maxFiles int, maxBytes int64) ([]sandbox.File, error) {
	reader, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("is not a whole ZIP archive")
	}
	var files []sandbox.File
	room := uint64(max(maxBytes, 0))
	for _, entry := range reader.File {
		name := strings.ReplaceAll(entry.Name, `\`, "/")
		switch {
		case strings.HasSuffix(name, "/") || slices.ContainsFunc(strings.Split(name, "/"), isLitter):
			continue
		case !entry.Mode().IsRegular():
			return nil, fmt.Errorf("%.100q is a link or a device: pack only plain files", name)
		case len(files) == maxFiles:
			return nil, fmt.Errorf("has more than %d files", maxFiles)
		case entry.UncompressedSize64 > room:
			return nil, fmt.Errorf("unpacks to more than the %d bytes that stdin and expected_output leave", maxBytes)
		}
		room -= entry.UncompressedSize64
		content, err := readEntry(entry)
		if err != nil {
			return nil, fmt.Errorf("%.100q cannot be unpacked (%w): pack it with Deflate and no password", name, err)
		}
		files = append(files, sandbox.File{Name: path.Clean(name), Content: sandbox.Bytes(content)})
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
