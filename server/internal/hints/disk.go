package hints

import (
	"cmp"
	"context"
	"slices"
	"unicode/utf8"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/stepik"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/grading"
	"github.com/tryout-judge/tryout/server/internal/statement"
)

// OnDisk gathers the facts about a solution that g has graded.
func OnDisk(ctx context.Context, g *grading.Grader, r grading.Result, locale string) (Facts, error) {
	task, err := g.Open(ctx, r.Tests)
	if err != nil {
		return Facts{}, err
	}
	defer task.Close()
	job, err := task.Job(r.Solution)
	if err != nil {
		return Facts{}, err
	}
	content := job.Answer
	if content == nil {
		content = job.Files[0].Content
	}
	code, err := content.Head(utf8.UTFMax * maxCode)
	if err != nil {
		return Facts{}, err
	}
	p := task.Problem
	facts := Facts{
		Source: api.Source{Language: job.Language, Code: string(code)}, Verdict: r.Verdict,
		Statement: plainText(statement.Render(cmp.Or(p.Statements[locale], p.Statements[""], p.Statements["en"]), "")),
	}
	if !r.Assigned && hidesNothing(p) {
		facts.Verdict = grading.Disclosed(r.Verdict)
	}
	return facts, nil
}

// hidesNothing recognises stepik-grader's formats. They cannot mark a test as visible, since a learner's own all are.
func hidesNothing(p *problems.Problem) bool {
	return stepik.Made(p) && !slices.ContainsFunc(p.Tests, func(test problems.Test) bool { return test.Visible })
}
