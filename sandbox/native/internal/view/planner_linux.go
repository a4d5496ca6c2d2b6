package view

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tryout-judge/tryout/sandbox"
)

// A Planner makes views for one host.
type Planner struct {
	system View
	hidden []string
	home   string
	// stranger is set when programs run as a user who owns nothing on the host.
	stranger bool
}

// NewPlanner finds the system's toolchain. No view will show the hidden folders.
func NewPlanner(hide []string, stranger bool) (*Planner, error) {
	p := &Planner{stranger: stranger}
	if home, err := os.UserHomeDir(); err == nil {
		p.home = canonical(home)
	}
	// These hold applications and their settings more often than toolchains.
	for _, path := range slices.Concat(hide, glob("/usr/src", "/usr/local/src", "/usr/local/etc", "/usr/local/var", "/etc/java*/management")) {
		p.hidden = append(p.hidden, canonical(path))
	}
	for _, path := range glob("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store",
		"/etc/alternatives", "/etc/ld.so.*", "/etc/ld-musl-*", "/etc/java*", "/etc/crypto-policies", "/etc/python3*", "/etc/fpc*.cfg") {
		linked, names, err := p.system.follow(path)
		if err != nil {
			continue // a dangling link
		}
		if p.system, err = linked.show(names[len(names)-1]); err != nil {
			return nil, err
		}
	}
	p.system = p.hide(p.system)
	return p, nil
}

// Plan makes the view for a host program, given by its absolute path or as "", and for more toolchain folders.
func (p *Planner) Plan(program string, toolchain []string) (View, error) {
	// A hidden folder may have been made since the start.
	v := p.hide(p.system)
	var err error
	for _, path := range toolchain {
		if v, err = p.addToolchain(v, path); err != nil {
			return nil, fmt.Errorf("toolchain folder %s: %w", path, err)
		}
	}
	if program != "" {
		if v, err = p.addProgram(v, program); err != nil {
			return nil, fmt.Errorf("program %s: %w", program, err)
		}
	}
	return v, nil
}

func (p *Planner) addToolchain(v View, path string) (View, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	v, names, err := v.follow(path)
	if err != nil {
		return nil, err
	}
	return p.add(v, names[len(names)-1])
}

// addProgram shows the installation of the program under each of its names: a virtual environment's
// python needs both the environment and the Python that it links to.
func (p *Planner) addProgram(v View, program string) (View, error) {
	v, names, err := v.follow(program)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if prefix := filepath.Dir(filepath.Dir(name)); !v.Shows(name) && isInstalled(name) && p.checkNarrow(prefix) == nil {
			if v, err = p.add(v, prefix); err != nil {
				return nil, err
			}
		}
	}
	return p.add(v, names[len(names)-1])
}

// isInstalled reports whether a program lies in PREFIX/bin beside a toolchain's other folders,
// or among a version manager's shims.
func isInstalled(program string) bool {
	dir := filepath.Dir(program)
	if name := filepath.Base(dir); name != "bin" && name != "shims" {
		return false
	}
	return slices.ContainsFunc([]string{"lib", "lib64", "libexec", "pkg/tool"}, func(sibling string) bool {
		_, err := os.Stat(filepath.Join(dir, "..", sibling))
		return err == nil
	})
}

// add shows one path outside the system's toolchain, without the files where package managers keep tokens.
func (p *Planner) add(v View, path string) (View, error) {
	if v.Shows(path) {
		return v, nil
	}
	if err := p.checkNarrow(path); err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil && p.stranger && info.Mode()&0o004 == 0 {
		return nil, fmt.Errorf("programs run as a user who may not read %s: allow it with chmod -R o+rX", path)
	}
	v, err := v.show(path)
	if err != nil {
		return nil, err
	}
	for _, name := range []string{"credentials", "credentials.toml", ".condarc", ".npmrc", "etc/npmrc", "pip.conf", ".git"} {
		v = v.mask(filepath.Join(path, name))
	}
	return p.hide(v), nil
}

// checkNarrow refuses a path that would show a home folder, a hidden one, or what a box has of its own.
func (p *Planner) checkNarrow(path string) error {
	wide := []string{"/etc", "/home", "/root", "/run", "/tmp", "/var", p.home, p.home + "/.local", p.home + "/.config"}
	if filepath.Dir(path) == "/home" || slices.ContainsFunc(wide, func(dir string) bool { return Within(dir, path) }) {
		return fmt.Errorf("%s holds more than a toolchain: name the toolchain's own folder", path)
	}
	if slices.Contains(p.hidden, path) {
		return fmt.Errorf("%s is hidden from programs: move the toolchain elsewhere", path)
	}
	for _, own := range []string{sandbox.WorkDir, "/dev", "/proc", "/sys"} {
		if Within(path, own) {
			return fmt.Errorf("programs cannot see the host's %s: move the toolchain elsewhere", own)
		}
	}
	return nil
}

func (p *Planner) hide(v View) View {
	for _, path := range p.hidden {
		v = v.mask(path)
	}
	return v
}

// canonical makes path absolute and resolves the links in as much of it as exists.
func canonical(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(canonical(dir), filepath.Base(path))
	}
	return path
}

func glob(patterns ...string) []string {
	var paths []string
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern)
		paths = append(paths, matches...)
	}
	return paths
}
