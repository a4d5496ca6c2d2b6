package noldoj

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/formats/internal/statement"
	"github.com/tryout-judge/tryout/problems/score"
	"github.com/tryout-judge/tryout/sandbox"
)

// ExportName is the file that holds a whole exported problem.
const ExportName = "problem.json"

// IsExport reports whether a folder holds an exported problem. Other systems use the file's name too.
func IsExport(root pack.Node) bool {
	file := root.Get(ExportName)
	return file.IsFile() && (root.Get("testdata").IsDir() || mentionsProblem(file))
}

var problemKey = regexp.MustCompile(`"problem"`)

// mentionsProblem reads no further than it must, since the file may hold all the tests.
func mentionsProblem(file pack.Node) bool {
	text, err := file.Data().Open()
	if file.Fail(err); err != nil {
		return false
	}
	defer text.Close()
	return problemKey.MatchReader(bufio.NewReader(io.LimitReader(text, pack.MaxText)))
}

// ReadExport fills in p from problem.json and testdata/.
func ReadExport(root pack.Node, p *problems.Problem) {
	file := root.Get(ExportName)
	var b bundle
	if file.JSON(&b); b.Problem == nil {
		file.Failf(`has no "problem": export it from NoldOJ again`)
		return
	}
	if b.Version > 1 {
		file.Refuse("version %d of NoldOJ's export", b.Version)
	}
	p.Title, p.Languages = b.Problem.Title, file.Languages(b.Problem.Languages.value, pack.LanguageID)
	p.Limits = b.Problem.convert(file)
	p.Scoring = scoring(score.Sum, b.Problem.Script)
	b.judging(file, p)
	b.parts(root, file, p)
	b.statement(p)
}

func (l limits) convert(file pack.Node) problems.Limits {
	return problems.Limits{Time: file.Seconds(l.TimeMS / 1000), Memory: file.Megabytes(l.MemoryMB)}
}

func (b *bundle) judging(file pack.Node, p *problems.Problem) {
	switch kind := b.Problem.Type; kind {
	case "", "traditional", "file_io":
	case "submit_answer":
		p.Kind = problems.SubmitAnswer
	case "interactive", "communication":
		file.Warnf("is of the type %s, which NoldOJ judges as an ordinary problem, and so does Tryout", kind)
	default:
		file.Refuse("the problem type %q", kind)
	}
	switch mode := b.Problem.CompareMode; mode {
	case check.TextRelaxed:
		p.Compare.Mode = mode
	case check.RealNumber:
		given, usual := b.Problem.Tolerance.value, new(0.001)
		p.Compare = problems.Compare{
			Mode: mode, Absolute: cmp.Or(given.Absolute, usual), Relative: cmp.Or(given.Relative, usual), Flags: []string{check.IgnoreSuffix},
		}
	case check.SPJ:
		if strings.TrimSpace(b.Problem.Checker) == "" {
			file.Failf("compares by spj but has no spj_code: add it, or choose another compare_mode")
		}
		p.Checker = &problems.Program{
			Language: "javascript", Files: []sandbox.File{{Name: "checker.js", Content: sandbox.Text(b.Problem.Checker)}},
		}
	default:
		p.Compare.Mode = check.TextStrict
	}
}

// parts reads the groups and the tests. A group's own score counts only where no test has one.
func (b *bundle) parts(root, file pack.Node, p *problems.Problem) {
	weighted := slices.ContainsFunc(b.Cases, func(c bundleCase) bool { return c.Score != 0 })
	names, taken, positions := map[int]string{}, map[string]bool{}, map[int]int{}
	for i, g := range b.Groups {
		name := "group" + strconv.Itoa(g.ID)
		if given := fmt.Sprint(cmp.Or(g.Name, any(""))); given != "" && !taken[given] {
			name = given
		}
		names[g.ID], taken[name], positions[g.ID] = name, true, i+1
	}
	for _, g := range b.Groups {
		group := problems.Group{Name: names[g.ID], Scoring: scoring(score.All, g.Script)}
		if g.Score > 0 && !weighted {
			group.Points = &g.Score
		} else if g.Score > 0 && group.Script != "" {
			group.Best = &g.Score
		}
		for _, need := range g.Needs.value {
			id, _ := strconv.Atoi(need.String())
			group.Needs = append(group.Needs, cmp.Or(names[id], need.String()))
		}
		p.Groups = append(p.Groups, group)
	}

	data, used := root.Get("testdata"), map[string]bool{}
	for i, c := range b.Cases {
		test := problems.Test{Name: cmp.Or(c.Name, strconv.Itoa(i+1)), Group: names[c.Group], Limits: c.convert(file)}
		test.Input = half(data.Get(test.Name+".in"), c.Input)
		test.Expected = half(data.Get(test.Name+".out"), c.Output)
		// An export in one file leaves out the data of tests that were uploaded as files.
		if test.Expected == nil && (c.Output == nil || test.Input == nil) {
			file.Failf("has no data for the test %s: export the problem as a ZIP", test.Name)
		}
		if used[pack.Fold(test.Name)] {
			test.Name += "-" + strconv.Itoa(i+1)
		}
		if used[pack.Fold(test.Name)] = true; weighted {
			test.Points = &c.Score
		}
		p.Tests = append(p.Tests, test)
	}
	for _, pair := range data.Pairs() {
		if !used[pack.Fold(pair.Name)] {
			p.Tests = append(p.Tests, pair.Whole())
		}
	}
	renumberScripts(file, p, positions)
}

func half(file pack.Node, inline *string) *sandbox.Blob {
	switch {
	case file.Exists():
		return file.Data()
	case inline != nil && *inline != "":
		return pack.Inline(*inline)
	}
	return nil
}

// statement shows the sample as a visible test if one is the same, and as text otherwise.
func (b *bundle) statement(p *problems.Problem) {
	q := b.Problem
	var page statement.Page
	page.Add("", q.Description)
	page.Add("Input", q.InputDesc)
	page.Add("Output", q.OutputDesc)
	sample := slices.IndexFunc(p.Tests, func(t problems.Test) bool {
		return p.Kind == problems.Batch && q.SampleOutput != "" && sameText(t.Input, q.SampleInput) && sameText(t.Expected, q.SampleOutput)
	})
	if sample >= 0 {
		p.Tests[sample].Visible = true
	} else {
		page.Add("Sample input", statement.Code(q.SampleInput))
		page.Add("Sample output", statement.Code(q.SampleOutput))
	}
	page.Add("Hint", q.Hint)
	page.Store(p, "")
}

func sameText(blob *sandbox.Blob, text string) bool {
	const slack = 16 // for white space at the ends
	if blob.Size() > int64(len(text))+slack {
		return false
	}
	a, errA := blob.ReadAll()
	b, errB := pack.Inline(text).ReadAll()
	return errA == nil && errB == nil && strings.TrimSpace(string(a)) == strings.TrimSpace(string(b))
}
