package config

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/suggest"
)

const (
	projectFile     = "pyproject.toml"
	projectTable    = "stepik-grader"
	projectVariable = "STEPIK_GRADER_CONFIG"
)

// projectCommands are those that do stepik-grader's work. Its settings mean nothing to the others.
var projectCommands = []string{"grade", "bench", "insights", "explain", "serve", "config", "consent"}

// loadProject reads stepik-grader's table from the named file, or else from where stepik-grader would.
func (f *Files) loadProject(path, command string) error {
	if !slices.Contains(projectCommands, command) {
		return nil
	}
	found := false
	if path == "" {
		path, found = f.findProject()
	}
	if found {
		// Another tool's file is not ours to find fault with. A NUL is what UTF-16 looks like.
		if text, _ := readFile(path); !bytes.Contains(bytes.ToLower(text), []byte("stepik")) && !bytes.Contains(text, []byte{0}) {
			return nil
		}
	}
	document, err := readTOML(path)
	if err != nil {
		return err
	}
	tools, _ := document["tool"].(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(tools)) {
		table, _ := tools[name].(map[string]any)
		if fileKey(name) != fileKey(projectTable) {
			continue
		}
		for _, key := range slices.Sorted(maps.Keys(table)) {
			if err := f.adopt(entry{table[key], path, fileKey(key), found}, command); err != nil {
				return err
			}
		}
	}
	return nil
}

// findProject gives "" if there is no file.
func (f *Files) findProject() (path string, found bool) {
	if path := os.Getenv(projectVariable); isFile(path) {
		return path, false
	} else if path != "" {
		f.warnings = append(f.warnings, fmt.Sprintf("%s is ignored: %s is not a file", projectVariable, path))
	}
	dir, _ := os.Getwd()
	for ; !isFile(filepath.Join(dir, projectFile)); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return "", true
		}
	}
	return filepath.Join(dir, projectFile), true
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// adopt turns one of stepik-grader's settings into ours.
func (f *Files) adopt(e entry, command string) error {
	key, known := projectKeys[e.key]
	switch {
	case !known:
		advice := "docs/migrating.md lists the keys"
		if near, ok := suggest.Nearest(e.key, slices.Sorted(maps.Keys(projectKeys))); ok {
			advice = fmt.Sprintf("did you mean %q?", near)
		}
		f.warnings = append(f.warnings, fmt.Sprintf("%s: unknown key %q is ignored: %s", e.path, e.key, advice))
		return nil
	case key.idle != "":
		f.Idle = append(f.Idle, fmt.Sprintf("%s has no effect: %s", e, key.idle))
		return nil
	case key.path && e.value == "":
		return nil
	case e.found && (key.namedOnly || key.path && !e.staysInside()):
		f.Idle = append(f.Idle, fmt.Sprintf("%s has no effect: a file that you did not name may not set it; if you trust it, add --config %s", e, e.path))
		return nil
	case key.serverOnly && command != "serve" && command != "config":
		return nil
	}
	value, want := key.convert(e.value)
	if want != "" {
		return fmt.Errorf("%s is %#v, and must be %s", e, e.value, want)
	}
	// Where two keys bound one thing, the lower holds.
	if before, taken := f.entries[key.setting]; taken && magnitude(before.value) <= magnitude(value) {
		return nil
	}
	e.value = value
	f.entries[key.setting] = e
	return nil
}

// staysInside reports whether the entry's path is beneath its file's folder.
func (e entry) staysInside() bool {
	dir, path := filepath.Dir(e.path), fmt.Sprint(e.value)
	if !filepath.IsAbs(path) && !strings.HasPrefix(path, "~") {
		path = filepath.Join(dir, path)
	}
	return liesIn(dir, path)
}

// magnitude orders the values that convert functions give for one setting.
func magnitude(value any) float64 {
	size := math.Inf(1)
	_, _ = fmt.Sscanf(strings.TrimSuffix(fmt.Sprint(value), "s"), "%g", &size)
	return size
}
