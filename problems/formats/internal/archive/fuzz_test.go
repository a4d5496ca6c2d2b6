package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"
)

// listings have an entry on each line. An arrow makes it a link.
var listings = []string{
	"sum/problem.toml\nsum/tests/\nsum/tests/1.in\nsum\\tests\\1.out\n__MACOSX/._sum",
	"a/1.in\na/2.in>1.in\nb>a\nc/d>../b",
	"a>b\nb>a", "../up", "a\na/b", "./a\n\x8f/c:", "a>.", "", "a/..",
}

func packed(listing string) []byte {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for line := range strings.SplitSeq(listing, "\n") {
		name, content, isLink := strings.Cut(line, ">")
		header := &zip.FileHeader{Name: name}
		if isLink {
			header.SetMode(fs.ModeSymlink | 0o777)
		} else {
			content = name
		}
		if w, err := writer.CreateHeader(header); err == nil {
			_, _ = io.WriteString(w, content) // a folder takes none
		}
	}
	_ = writer.Close()
	return out.Bytes()
}

// staysWithinLimits demands that an archive which is accepted shows all its files, plain and within the limits.
func staysWithinLimits(t *testing.T, data []byte) {
	limits := Limits{Bytes: 300, Files: 12}
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return
	}
	if reader.File, err = flatten(reader.File, limits); err != nil {
		return
	}
	var found Limits
	err = fs.WalkDir(reader, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if !entry.Type().IsRegular() {
			t.Errorf("%q is of the type %v", name, entry.Type())
		}
		content, _ := fs.ReadFile(reader, name) // damage is reported by whoever reads it
		found.Files, found.Bytes = found.Files+1, found.Bytes+int64(len(content))
		return nil
	})
	if err != nil || found.Files != len(reader.File) || found.Files > limits.Files || found.Bytes > limits.Bytes {
		t.Errorf("%d entries unpack to %+v, %v", len(reader.File), found, err)
	}
}

func FuzzBytes(f *testing.F) {
	for _, listing := range listings {
		f.Add(packed(listing))
	}
	f.Fuzz(staysWithinLimits)
}

func FuzzNamesAndLinks(f *testing.F) {
	for _, listing := range listings {
		f.Add(listing)
	}
	f.Fuzz(func(t *testing.T, listing string) { staysWithinLimits(t, packed(listing)) })
}
