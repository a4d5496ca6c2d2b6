package hints

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/grading"
	"github.com/tryout-judge/tryout/server/internal/statement"
)

// OnDisk gathers the facts about a solution that was graded in the terminal. languageName is empty to go by its extension.
func OnDisk(languages *language.Catalog, languageName string, r grading.Result, locale string) (Facts, error) {
	code, err := os.ReadFile(r.Path)
	if err != nil {
		return Facts{}, err
	}
	p, closer, err := formats.Open(r.Tests)
	if err != nil {
		return Facts{}, err
	}
	defer closer.Close()
	l, _ := languages.ForFile(r.Path) // an answer has none
	facts := Facts{
		Source:  api.Source{Language: cmp.Or(languageName, l.ID), Files: []api.File{{Name: filepath.Base(r.Path), Content: string(code)}}},
		Verdict: r.Verdict, Statement: plainText(statement.Render(cmp.Or(p.Statements[locale], p.Statements[""], p.Statements["en"]), "")),
	}
	if !r.Assigned && hidesNothing(p) {
		facts.Verdict.Cases = slices.Clone(r.Verdict.Cases)
		for i := range facts.Verdict.Cases {
			facts.Verdict.Cases[i].Hidden = false
		}
	}
	return facts, nil
}

// hidesNothing recognises stepik-grader's formats. They cannot mark a test as visible, since a learner's own all are.
func hidesNothing(p *problems.Problem) bool {
	return (p.Compare.Mode == check.Stepik || p.Compare.Mode == check.StepikBlocks) &&
		!slices.ContainsFunc(p.Tests, func(test problems.Test) bool { return test.Visible })
}
