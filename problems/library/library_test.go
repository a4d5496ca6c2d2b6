package library_test

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/judgetest"
	"github.com/tryout-judge/tryout/problems/judge/verify"
	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/problems/library"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

func TestMain(m *testing.M) { languagetest.Main(m) }

func TestIDsListEveryFolder(t *testing.T) {
	folders, err := fs.Glob(library.FS(), "*")
	if err != nil || !slices.Equal(folders, slices.Sorted(slices.Values(library.IDs()))) {
		t.Errorf("the folders are %v (%v), and IDs has %v", folders, err, library.IDs())
	}
}

func TestProblems(t *testing.T) {
	j := judgetest.New(t)
	for _, id := range library.IDs() {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			p := load(t, id)
			job := judge.Job{Problem: p}
			for _, finding := range verify.Checker(t.Context(), j, job) {
				t.Error(finding.Message)
			}
			solved := false
			for _, solution := range p.Solutions {
				trial := verify.Solution(t.Context(), j, job, solution)
				if trial.Fault != "" {
					t.Errorf("%s: %s", solution.Path, trial.Fault)
				}
				solved = solved || trial.Verdict.Status == verdict.Accepted && trial.Verdict.Score == 100
			}
			if !solved {
				t.Error("no solution scores 100")
			}
			for language, code := range p.Starters {
				job.Language, job.Files, job.VisibleOnly = language, []sandbox.File{{Content: sandbox.Text(code)}}, true
				if v := j.Run(t.Context(), job); v.Status != verdict.WrongAnswer {
					t.Errorf("the starter in %s should run and be wrong, but gets %+v", language, v)
				}
			}
		})
	}
}

func load(t *testing.T, id string) *problems.Problem {
	t.Helper()
	folder, err := fs.Sub(library.FS(), id)
	if err != nil {
		t.Fatal(err)
	}
	p, err := formats.Read(folder, id)
	if err != nil {
		t.Fatal(err)
	}
	if len(p.Warnings) > 0 || p.Title == id || p.Statements[""] == "" {
		t.Errorf("it has the title %q, the statement %.20q and the warnings %q", p.Title, p.Statements[""], p.Warnings)
	}
	return p
}
