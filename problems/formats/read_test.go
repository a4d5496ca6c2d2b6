package formats_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/sandbox"
)

var update = flag.Bool("update", false, "rewrite testdata/*.want")

// fixtures names the packages in testdata.
func fixtures(t testing.TB) []string {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatal("no fixtures: ", err)
	}
	for i, name := range names {
		names[i] = strings.TrimSuffix(filepath.Base(name), ".txtar")
	}
	return names
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func same(t failer, want, got string) {
	t.Helper()
	if want != got {
		t.Fatalf("%s", diff.Diff("want", []byte(want), "got", []byte(got)))
	}
}

func TestRead(t *testing.T) {
	for _, name := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			got, path := describe(mustRead(t, fixture(t, name))), filepath.Join("testdata", name+".want")
			if *update {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			same(t, string(want), got)
		})
	}
}

func TestWriteLosesNothing(t *testing.T) {
	for _, name := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			roundTrip(t, mustRead(t, fixture(t, name)), t.TempDir())
		})
	}
}

func roundTrip(t failer, p *problems.Problem, dir string) {
	t.Helper()
	if err := formats.Write(p, dir); err != nil {
		t.Fatalf("%v", err)
	}
	back, closer, err := formats.Open(dir)
	if err != nil {
		t.Fatalf("%v", err)
	}
	defer closer.Close()
	same(t, essence(*p), essence(*back))
}

// essence describes a problem without what a conversion may change: warnings, and where things lie.
func essence(p problems.Problem) string {
	p.Warnings = nil
	p.Solutions, p.Examples = slices.Clone(p.Solutions), slices.Clone(p.Examples)
	for i, s := range p.Solutions {
		p.Solutions[i].Path, p.Solutions[i].Label.Name = "", ""
		if len(s.Files) == 1 {
			p.Solutions[i].Files = slices.Clone(s.Files)
			p.Solutions[i].Files[0].Name = ""
		}
	}
	for i := range p.Examples {
		p.Examples[i].Name = ""
	}
	for _, program := range []**problems.Program{&p.Checker, &p.Interactor} {
		if *program != nil {
			plain := **program
			plain.Files = slices.Clone(plain.Files)
			if len(plain.Files) == 1 {
				plain.Files[0].Name, plain.Entry = "", ""
			}
			slices.SortFunc(plain.Files, func(a, b sandbox.File) int { return strings.Compare(a.Name, b.Name) })
			*program = &plain
		}
	}
	var ordered, unordered []string
	for line := range strings.Lines(describe(&p)) {
		if strings.HasPrefix(line, "Tests:") || strings.HasPrefix(line, "Groups:") {
			ordered = append(ordered, line)
		} else {
			unordered = append(unordered, line)
		}
	}
	slices.Sort(unordered)
	return strings.Join(append(ordered, unordered...), "")
}
