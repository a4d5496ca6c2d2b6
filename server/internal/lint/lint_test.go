package lint_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/glossary"
	"github.com/tryout-judge/tryout/server/internal/lint"
)

func TestMain(m *testing.M) {
	native.Init()
	os.Exit(m.Run())
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func noSandbox() (sandbox.Runner, error) { return nil, errors.New("turned off") }

// eitherWay runs a test in the native sandbox, and as on a machine that has none.
func eitherWay(t *testing.T, test func(*testing.T, lint.Linter)) {
	g, err := glossary.Load("")
	check(t, err)
	runner, err := native.New(native.Options{})
	check(t, err)
	defer runner.Close()
	t.Run("confined", func(t *testing.T) {
		test(t, lint.Linter{Glossary: g, Native: func() (sandbox.Runner, error) { return runner, nil }})
	})
	t.Run("direct", func(t *testing.T) { test(t, lint.Linter{Glossary: g, Native: noSandbox}) })
}

func codes(findings []api.LintFinding) (codes []string) {
	for _, f := range findings {
		codes = append(codes, f.Code)
	}
	return codes
}

func TestEachRulesExampleBreaksThatRule(t *testing.T) {
	eitherWay(t, func(t *testing.T, l lint.Linter) {
		var files []api.File
		for _, code := range l.Glossary.Rules() {
			card, _ := l.Glossary.Find(code, "en")
			if code == "W391" { // blank lines at the end cannot be shown in an example
				card.Wrong, card.Right = "x = 1\n\n", "x = 1"
			}
			files = append(files, api.File{Name: code, Content: card.Wrong + "\n"}, api.File{Name: code, Content: card.Right + "\n"})
		}
		found, err := l.Check(t.Context(), files, "ru")
		check(t, err)
		for i := 0; i < len(files); i += 2 {
			if code := files[i].Name; !slices.Contains(codes(found[i]), code) || len(found[i+1]) > 0 {
				t.Errorf("%s: the wrong example breaks %v, and the right one %v", code, codes(found[i]), codes(found[i+1]))
			}
		}
		if len(files) != 2*36 {
			t.Errorf("%d examples", len(files))
		}
	})
}

func TestOddFilesCostNoOtherItsFindings(t *testing.T) {
	// ruff would find these settings above its folder, and in the user's own.
	around := t.TempDir()
	for _, dir := range []string{around, filepath.Join(around, "ruff")} {
		check(t, os.MkdirAll(dir, 0o700))
		check(t, os.WriteFile(filepath.Join(dir, "ruff.toml"), []byte("line-length = 4\n"), 0o600))
	}
	eitherWay(t, func(t *testing.T, l lint.Linter) {
		t.Setenv("TMPDIR", around)
		t.Setenv("XDG_CONFIG_HOME", around)
		found, err := l.Check(t.Context(), []api.File{
			{Name: "--fix", Content: "\uFEFFx = 1\r\ny=2\r\n"},
			{Name: "ruff.toml", Content: "def f(:\n"},
			{Name: "deep.py", Content: strings.Repeat("(", 30_000) + strings.Repeat(")", 30_000) + "  # noqa\n"},
			{Name: "flood.py", Content: strings.Repeat("x=1\n", 30_000)},
			{Name: "large.py", Content: strings.Repeat("x=1\n", 40_000)},
			{Name: "bytes.py", Content: "\xff\x00"},
		}, "en")
		check(t, err)
		want := api.LintFinding{
			File: "--fix", Line: 2, Column: 2, Code: "E225", Message: "Missing whitespace around operator",
			Title: "No spaces around an operator", Reason: "Spaces show at a glance where each side ends.",
		}
		if !slices.Equal(found[0], []api.LintFinding{want}) {
			t.Errorf("got %+v", found[0])
		}
		for i, count := range []int{1, 0, 0, 100, 0, 0} {
			if len(found[i]) != count {
				t.Errorf("file %d has %d findings, want %d", i, len(found[i]), count)
			}
		}
	})
}

func TestWithoutRuff(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := (lint.Linter{}).Check(t.Context(), nil, "en"); !errors.Is(err, lint.ErrNotInstalled) {
		t.Error(err)
	}
}
