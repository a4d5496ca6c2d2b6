// Package pytest holds the plugin that makes each test a pytest item, and the listing that the plugin reads.
package pytest

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/server/internal/grading"
	"github.com/tryout-judge/tryout/server/internal/local"
)

// Module is the plugin's name in Python.
const Module = "tryout_pytest"

//go:embed tryout_pytest.py
var plugin []byte

// Install writes the plugin into dir, and a conftest.py that loads it if there is none.
// It reports whether the conftest.py there loads it, since one of the user's own is left alone.
func Install(dir string) (loaded bool, err error) {
	path := filepath.Join(dir, Module+".py")
	firstLine, _, _ := bytes.Cut(plugin, []byte("\n"))
	if old, err := os.ReadFile(path); err == nil && !bytes.HasPrefix(old, firstLine) {
		return false, fmt.Errorf("%s is not Tryout's plugin: move it away", path)
	}
	if err := local.Replace(path, plugin); err != nil {
		return false, err
	}
	conftest := filepath.Join(dir, "conftest.py")
	text, err := os.ReadFile(conftest)
	if errors.Is(err, fs.ErrNotExist) {
		return true, local.Replace(conftest, fmt.Appendf(nil, "pytest_plugins = [%q]\n", Module))
	}
	return bytes.Contains(text, []byte(Module)), err
}

// A listing is one solution with the names of its tests.
type listing struct {
	File  string   `json:"file"`
	Cases []string `json:"cases"`
	// Problem is what --problem must name for the file to be graded by itself.
	Problem string `json:"problem,omitempty"`
	Error   string `json:"error,omitempty"`
}

// List writes a line of JSON for each solution. One without tests has no cases, and one with broken tests an error.
func List(w io.Writer, course formats.Course, solutions []grading.Solution) error {
	byTests := map[string]listing{"": {Cases: []string{}}}
	for _, s := range solutions {
		l, known := byTests[s.Tests]
		if !known {
			l = casesIn(course, s.Tests)
			byTests[s.Tests] = l
		}
		if l.File = s.Path; s.Assigned {
			l.Problem = s.Tests
		}
		if err := json.NewEncoder(w).Encode(l); err != nil {
			return err
		}
	}
	return nil
}

func casesIn(course formats.Course, tests string) listing {
	l := listing{Cases: []string{}}
	p, closer, err := course.Open(tests)
	if err != nil {
		l.Error = err.Error()
		return l
	}
	defer closer.Close()
	for _, test := range p.Tests {
		l.Cases = append(l.Cases, test.Name)
	}
	return l
}
