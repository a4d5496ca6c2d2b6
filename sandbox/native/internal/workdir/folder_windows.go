package workdir

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/windows"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/internal/win32"
)

// workPath is the work folder's place in an AppContainer's folder.
const workPath = "AC/box"

// A Folder is that of one AppContainer. It holds all that a program can write to.
type Folder struct {
	Path  string
	given usage
}

// Work is where the program starts.
func (f *Folder) Work() string { return filepath.Join(f.Path, workPath) }

// Temp is where Windows sends an AppContainer's temporary files.
func (f *Folder) Temp() string { return filepath.Join(f.Path, "AC", "Temp") }

func (f *Folder) root() entry { return entry{name: `\??\` + f.Path, path: "."} }

var (
	deviceName = regexp.MustCompile(`(?i)(^|/)(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[0-9¹²³]) *($|[./])`)
	unstorable = regexp.MustCompile(`[<>"|?*]|[. ]($|/)`)
)

// CheckName reports why Windows would not store a file under exactly that name.
func CheckName(name string) error {
	switch {
	case deviceName.MatchString(name):
		return fmt.Errorf("file name %q means a device on Windows: rename the file", name)
	case unstorable.MatchString(name):
		return fmt.Errorf(`file name %q has one of < > " | ? *, or ends in a dot or a space, which Windows forbids: rename the file`, name)
	}
	return nil
}

// Fill makes the work folder. The files do not count as added.
func (f *Folder) Fill(files []sandbox.File) error {
	if err := errors.Join(os.MkdirAll(f.Work(), 0o700), os.MkdirAll(f.Temp(), 0o700)); err != nil {
		return err
	}
	for _, file := range files {
		if err := CheckName(file.Name); err != nil {
			return err
		}
		if err := write(filepath.Join(f.Work(), file.Name), file.Content); errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("to Windows, which ignores letter case, %q is another file's name: rename one", file.Name)
		} else if err != nil {
			return fmt.Errorf("copying %s: %w", file.Name, err)
		}
	}
	return f.given.measure(f.root(), usage{bytes: 1 << 62, entries: 1 << 30})
}

func write(path string, content *sandbox.Blob) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = content.WriteTo(file)
	return errors.Join(err, file.Close())
}

// Collect returns the work folder's regular files that chosen accepts. No program may be alive.
func (f *Folder) Collect(chosen func(name string) bool) (files []sandbox.File, err error) {
	err = walk(f.root(), func(e entry) (bool, error) {
		name, inside := strings.CutPrefix(e.path, workPath+"/")
		if !inside {
			return e.path == "." || strings.HasPrefix(workPath+"/", e.path+"/"), nil
		}
		if sandbox.CheckName(name) != nil || CheckName(name) != nil {
			return false, nil
		}
		file, err := e.open(windows.FILE_READ_DATA)
		if errors.Is(err, windows.STATUS_ACCESS_DENIED) {
			return false, nil // by the program's own choice
		} else if err != nil {
			return false, err
		}
		defer file.Close()
		d, err := describe(file)
		if err != nil || !d.isRegular() || !chosen(name) {
			return d.isFolder(), err
		}
		content := make([]byte, d.size())
		_, err = io.ReadFull(file, content)
		files = append(files, sandbox.File{Name: name, Content: sandbox.Bytes(content), Executable: strings.HasSuffix(name, ".exe")})
		return false, err
	})
	slices.SortFunc(files, func(a, b sandbox.File) int { return strings.Compare(a.Name, b.Name) })
	return files, err
}

// Remove deletes the Folder, whatever permissions were left in it.
func (f *Folder) Remove() error {
	err := os.RemoveAll(f.Path)
	// A virus scanner may hold a new file for a moment.
	for pause := 10 * time.Millisecond; err != nil && pause < time.Second; pause *= 4 {
		_ = walk(f.root(), reclaim)
		time.Sleep(pause)
		err = os.RemoveAll(f.Path)
	}
	return err
}

// reclaim uses the owner's right to change an entry's permissions. It goes on past any that it cannot change.
func reclaim(e entry) (enter bool, err error) {
	descriptor, err := win32.UserOnly()
	if err != nil {
		return false, err
	}
	handle, err := e.handle(windows.WRITE_DAC, 0)
	if err != nil {
		return false, nil
	}
	err = windows.SetKernelObjectSecurity(handle, windows.DACL_SECURITY_INFORMATION, descriptor)
	return errors.Join(err, windows.CloseHandle(handle)) == nil, nil
}
