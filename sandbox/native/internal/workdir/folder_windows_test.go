package workdir

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"

	"github.com/tryout-judge/tryout/sandbox"
)

func filled(t *testing.T, files ...sandbox.File) *Folder {
	t.Helper()
	f := &Folder{Path: filepath.Join(t.TempDir(), "container")}
	must(t, f.Fill(files))
	return f
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestNames(t *testing.T) {
	for _, name := range []string{"NUL", "con.txt", "a/Aux.tar.gz", "com1/a", "LPT²", "nul .c", "CONOUT$", "a.", "a /b", "a?", `"a"`} {
		if err := (&Folder{Path: t.TempDir()}).Fill([]sandbox.File{{Name: name}}); err == nil || !strings.Contains(err.Error(), "rename") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	filled(t, sandbox.File{Name: "console.c"}, sandbox.File{Name: "com10"}, sandbox.File{Name: "a.nul"}, sandbox.File{Name: ".hidden/a b"})
	err := (&Folder{Path: t.TempDir()}).Fill([]sandbox.File{{Name: "main.c"}, {Name: "Main.c"}})
	if err == nil || !strings.Contains(err.Error(), "letter case") {
		t.Errorf("names that differ in case: got %v", err)
	}
}

func TestWhatCountsAsAdded(t *testing.T) {
	const limit = 1 << 20
	f := filled(t, sandbox.File{Name: "given", Content: sandbox.Bytes(make([]byte, 2*limit))})
	file, err := os.Create(filepath.Join(f.Temp(), "open"))
	must(t, err, file.Truncate(limit/2))
	defer file.Close()
	if f.Overflowed(limit) {
		t.Error("the given file was counted")
	}
	if must(t, file.Truncate(2*limit)); !f.Overflowed(limit) {
		t.Error("a temporary file that is still open was not counted")
	}
	must(t, file.Truncate(0), os.WriteFile(filepath.Join(f.Work(), "given:stream"), make([]byte, 2*limit), 0o600))
	if !f.Overflowed(limit) {
		t.Error("a named stream was not counted")
	}
}

func TestEmptyFilesCount(t *testing.T) {
	f := filled(t)
	f.given.entries -= newEntries - 3
	for i := range 4 {
		if f.Overflowed(1 << 20) {
			t.Fatalf("overflowed with %d files", i)
		}
		must(t, os.WriteFile(filepath.Join(f.Work(), fmt.Sprint(i)), nil, 0o600))
	}
	if !f.Overflowed(1 << 20) {
		t.Error("one file too many was accepted")
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	for name, link := range map[string]func(outside, work string) error{
		"hard link": func(outside, work string) error {
			return os.Link(filepath.Join(outside, "secret"), filepath.Join(work, "link"))
		},
		"symbolic link": func(outside, work string) error {
			return os.Symlink(filepath.Join(outside, "secret"), filepath.Join(work, "link"))
		},
		"junction": func(outside, work string) error {
			return exec.Command("cmd", "/c", "mklink", "/J", filepath.Join(work, "link"), outside).Run()
		},
	} {
		t.Run(name, func(t *testing.T) {
			f, outside := filled(t, sandbox.File{Name: "own"}), t.TempDir()
			must(t, os.WriteFile(filepath.Join(outside, "secret"), []byte("secret"), 0o600))
			linkErr := link(outside, f.Work())
			if _, err := os.Lstat(filepath.Join(f.Work(), "link")); err != nil {
				t.Skipf("Wine makes no such link, nor does Windows for every user: %v", linkErr)
			}
			files, err := f.Collect(func(string) bool { return true })
			if err != nil || len(files) != 1 || files[0].Name != "own" {
				t.Errorf("collected %v, %v", files, err)
			}
			must(t, f.Remove())
			_, err = os.Stat(filepath.Join(outside, "secret"))
			must(t, err)
		})
	}
}

func TestRemovalDoesNotDependOnWhatWasLeft(t *testing.T) {
	f := filled(t, sandbox.File{Name: "read-only"}, sandbox.File{Name: "closed/file"}, sandbox.File{Name: strings.Repeat("deep/", 50) + "file"})
	nobody, err := windows.SecurityDescriptorFromString("D:P")
	must(t, err)
	empty, _, err := nobody.DACL()
	must(t, err, os.Chmod(filepath.Join(f.Work(), "read-only"), 0o400), windows.SetNamedSecurityInfo(filepath.Join(f.Work(), "closed"),
		windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION|windows.PROTECTED_DACL_SECURITY_INFORMATION, nil, nil, empty, nil))
	must(t, f.Remove())
	if _, err := os.Lstat(f.Path); !os.IsNotExist(err) {
		t.Errorf("the folder is still there: %v", err)
	}
}
