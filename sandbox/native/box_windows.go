package native

import (
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"

	"github.com/tryout-judge/tryout/sandbox/internal/win32"
	"github.com/tryout-judge/tryout/sandbox/native/internal/workdir"
)

// boxName holds the id of the process that made the box, and a random part.
const boxName = "tryout.%d.%s"

// containers is win32.Containers, for which tests stand in where the system has none.
type containers interface {
	Create(name string) (*windows.SID, error)
	Delete(name string) error
}

// boxes makes a new AppContainer for every run: programs in the same one would share files and named objects.
type boxes struct {
	containers containers
	localData  string
	log        *slog.Logger
}

type box struct {
	sid    *windows.SID
	folder workdir.Folder
}

func (bs *boxes) named(name string) *box {
	return &box{folder: workdir.Folder{Path: filepath.Join(bs.localData, "Packages", name)}}
}

func (bs *boxes) create() (b *box, err error) {
	name := fmt.Sprintf(boxName, os.Getpid(), strings.ToLower(rand.Text()[:10]))
	b = bs.named(name)
	b.sid, err = bs.containers.Create(name)
	return b, err
}

// remove only logs a failure: the run's result stands, and no other run will see the box.
func (bs *boxes) remove(b *box) {
	if err := errors.Join(b.folder.Remove(), bs.containers.Delete(filepath.Base(b.folder.Path))); err != nil {
		bs.log.Warn("a sandbox's folder could not be removed", "path", b.folder.Path, "cause", err)
	}
}

// sweep removes the boxes of servers that were killed.
func (bs *boxes) sweep() {
	entries, _ := os.ReadDir(filepath.Join(bs.localData, "Packages"))
	for _, entry := range entries {
		var pid uint32
		if _, err := fmt.Sscanf(entry.Name(), boxName, &pid, new(string)); err == nil && hasEnded(pid) {
			bs.remove(bs.named(entry.Name()))
		}
	}
}

func hasEnded(pid uint32) bool {
	handle, err := windows.OpenProcess(windows.SYNCHRONIZE, false, pid)
	if err != nil {
		return errors.Is(err, windows.ERROR_INVALID_PARAMETER)
	}
	process := win32.Process(handle)
	defer process.Close()
	return process.Wait(0)
}

// environment has nothing of the host's but its folders. Windows starts no AppContainer without LOCALAPPDATA.
func (bs *boxes) environment(b *box, hostProgram string, extra []string) ([]string, error) {
	system, err := windows.GetSystemWindowsDirectory()
	path := filepath.Join(system, "System32")
	if hostProgram != "" {
		path = filepath.Dir(hostProgram) + ";" + path
	}
	temp := b.folder.Temp()
	return override([]string{
		"PATH=" + path, "SYSTEMROOT=" + system, "SYSTEMDRIVE=" + filepath.VolumeName(system), "LOCALAPPDATA=" + bs.localData,
		"TEMP=" + temp, "TMP=" + temp, "USERPROFILE=" + temp,
	}, extra), err
}
