package toolchain

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/windows"
)

// A Planner works out the capabilities of each run.
type Planner struct {
	hidden []string
	// personal are the folders that hold far more than a toolchain.
	personal []string
	// changing keeps a run from starting while permissions are on their way down a tree.
	changing sync.Mutex
}

// NewPlanner makes a Planner under which no program can read the hidden paths.
func NewPlanner(hide []string) *Planner {
	p := &Planner{}
	for _, path := range hide {
		p.hidden = append(p.hidden, canonical(path))
	}
	for _, id := range []*windows.KNOWNFOLDERID{
		windows.FOLDERID_Profile, windows.FOLDERID_Desktop, windows.FOLDERID_Documents, windows.FOLDERID_Downloads,
		windows.FOLDERID_LocalAppData, windows.FOLDERID_RoamingAppData, windows.FOLDERID_ProgramData,
	} {
		if path, err := windows.KnownFolderPath(id, windows.KF_FLAG_DONT_VERIFY); err == nil {
			p.personal = append(p.personal, canonical(path))
		}
	}
	return p
}

// Plan returns the capabilities that let a run read a host program, given by its path or as "", and more folders.
func (p *Planner) Plan(program string, folders []string) ([]*windows.SID, error) {
	var paths []string
	for _, folder := range folders {
		paths = append(paths, canonical(folder))
	}
	if program != "" {
		paths = append(paths, p.installation(canonical(program)))
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)

	p.changing.Lock()
	defer p.changing.Unlock()
	var capabilities []*windows.SID
	for _, path := range paths {
		if err := p.checkNarrow(path); err != nil {
			return nil, err
		}
		capability, err := share(path)
		if err != nil {
			return nil, fmt.Errorf("toolchain %s: %w", path, err)
		}
		capabilities = append(capabilities, capability)
	}
	// A hidden folder may have been made since the start, or lie in one that has just been shared.
	for _, path := range p.hidden {
		if err := conceal(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s cannot be hidden from programs (%w): move it into your user folder", path, err)
		}
	}
	return capabilities, nil
}

// installation is PREFIX for a program in PREFIX\bin beside PREFIX\lib, as in MinGW and a JDK, or else the program alone.
func (p *Planner) installation(program string) string {
	dir := filepath.Dir(program)
	prefix := filepath.Dir(dir)
	if _, err := os.Stat(filepath.Join(prefix, "lib")); err == nil && strings.EqualFold(filepath.Base(dir), "bin") && p.checkNarrow(prefix) == nil {
		return prefix
	}
	return program
}

func (p *Planner) checkNarrow(path string) error {
	if filepath.Dir(path) == path || slices.ContainsFunc(p.personal, func(dir string) bool { return within(dir, path) }) {
		return fmt.Errorf("%s holds more than a toolchain: name the toolchain's own folder", path)
	}
	if slices.ContainsFunc(p.hidden, func(dir string) bool { return strings.EqualFold(dir, path) }) {
		return fmt.Errorf("%s is hidden from programs: move the toolchain elsewhere", path)
	}
	return nil
}

// within reports whether path is dir or lies beneath it.
func within(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

func canonical(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
