package formats_test

import (
	"archive/zip"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tryout-judge/tryout/problems/formats"
)

// keepsItsBytes matches the fixtures' files that are handed on unread.
func keepsItsBytes(name string) bool {
	return slices.Contains([]string{"words.txt", "right.txt", "sum.rb"}, path.Base(name)) ||
		slices.Contains([]string{".png", ".svg", ".pdf"}, path.Ext(name))
}

func TestHowFilesAreSavedChangesNothing(t *testing.T) {
	content := func(change func(string) string) func(string, string) (string, string) {
		return func(name, text string) (string, string) {
			if keepsItsBytes(name) {
				return name, text
			}
			return name, change(text)
		}
	}
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String("\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"))
			return encoded
		}
	}
	for way, change := range map[string]func(name, text string) (string, string){
		"CRLF":     content(func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }),
		"CR":       content(func(text string) string { return strings.ReplaceAll(text, "\n", "\r") }),
		"BOM":      content(func(text string) string { return "\uFEFF" + text }),
		"UTF-16LE": content(utf16(unicode.LittleEndian)),
		"UTF-16BE": content(utf16(unicode.BigEndian)),
		"wrapped":  func(name, text string) (string, string) { return "Задача/v2/" + name, text },
		"upper case": func(name, text string) (string, string) {
			if ext := path.Ext(name); !keepsItsBytes(name) && slices.Contains(strings.Fields(".in .out .ans .clue .txt .toml .yaml .xml .json .md .tex .a"), ext) {
				name = strings.TrimSuffix(name, ext) + strings.ToUpper(ext)
			}
			return name, text
		},
	} {
		for _, name := range fixtures(t) {
			t.Run(way+"/"+name, func(t *testing.T) {
				clean, changed := fixture(t, name), files{"__MACOSX/._1.in": "\xff", ".DS_Store": "\xff"}
				for file, text := range clean {
					file, text = change(file, text)
					changed[file], changed[path.Join(path.Dir(file), "._"+path.Base(file))] = text, "\xff"
				}
				same(t, essence(*mustRead(t, clean)), essence(*mustRead(t, changed)))
			})
		}
	}
}

// link marks a file's content as the target of a symbolic link.
const link = "-> "

func (f files) onDisk(t testing.TB) string {
	dir := filepath.Join(t.TempDir(), "pkg")
	for name, content := range f {
		name = filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(name), 0o755)
		if target, ok := strings.CutPrefix(content, link); err == nil && ok {
			err = os.Symlink(target, name)
		} else if err == nil {
			err = os.WriteFile(name, []byte(content), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func (f files) zipped() string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		content, ok := strings.CutPrefix(f[name], link)
		if ok {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		w, _ := archive.CreateHeader(header)
		_, _ = w.Write([]byte(content))
	}
	_ = archive.Close()
	return out.String()
}

func (f files) inZip(t testing.TB) string {
	return filepath.Join(files{"pkg.ZIP": f.zipped()}.onDisk(t), "pkg.ZIP")
}

func mustOpen(t *testing.T, path string) string {
	t.Helper()
	p, closer, err := formats.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer closer.Close()
	return essence(*p)
}

func TestZipReadsAsItsFolder(t *testing.T) {
	for _, name := range fixtures(t) {
		f, backslashed := fixture(t, name), files{}
		for file, text := range f {
			backslashed[strings.ReplaceAll(file, "/", `\`)] = text
		}
		want := essence(*mustRead(t, f))
		same(t, want, mustOpen(t, f.inZip(t)))
		same(t, want, mustOpen(t, backslashed.inZip(t)))

		dir := filepath.Join(t.TempDir(), "pkg")
		if err := formats.Unpack(f.inZip(t), dir, formats.DefaultLimits()); err != nil {
			t.Fatal(err)
		}
		same(t, want, mustOpen(t, dir))
	}
}

func TestExportInOneFile(t *testing.T) {
	f := fixture(t, "noldoj-spj")
	dir := files{"problem_12.json": f["problem.json"]}.onDisk(t)
	same(t, essence(*mustRead(t, f)), mustOpen(t, filepath.Join(dir, "problem_12.json")))
}
