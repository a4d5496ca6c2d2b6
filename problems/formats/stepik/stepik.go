// Package stepik reads the three test formats of stepik-grader: N with N.clue, input_N.txt with expected_N.txt,
// and input.txt with output.txt, both divided by "# TEST_N:" markers.
package stepik

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/formats/internal/text"
)

// The limits that stepik-grader has unless its settings say otherwise.
const (
	usualTime   = 10 * time.Second
	usualMemory = 1024 << 20
)

// Is reports whether a folder, or tests/ within it, holds such tests.
func Is(root pack.Node) bool { return holdsTests(root.Get("tests")) || holdsTests(root) }

func holdsTests(dir pack.Node) bool {
	return dir.Get(blockInputs).IsFile() && dir.Get(blockOutputs).IsFile() || dir.Has(func(file pack.Node) bool {
		return file.Ext() == ".clue" || numberedInput.MatchString(file.Name())
	})
}

// Read fills in p, with the limits and the comparison that stepik-grader uses.
func Read(root pack.Node, p *problems.Problem) {
	dir := root.Get("tests")
	if !holdsTests(dir) {
		dir = root
	}
	p.Limits = problems.Limits{Time: usualTime, Memory: usualMemory}
	p.Compare.Mode = check.StepikBlocks
	if p.Tests = blockTests(dir); p.Tests == nil {
		p.Compare.Mode = check.Stepik
		p.Tests = fileTests(dir)
	} else if dir.Has(isTestFile) {
		dir.Warnf("has numbered test files that are ignored, because %s and %s come first", blockInputs, blockOutputs)
	}
	describe(root, p)

	style := problems.Auto
	if p.Function != "" || dir.Has(saysFunction) {
		style = problems.Function
	}
	for i := range p.Tests {
		// The grader joins the lines and ends them with a break, so even an empty input is one line.
		input, err := text.Terminated(p.Tests[i].Input)
		dir.Fail(err)
		p.Tests[i].Input, p.Tests[i].Style = input, style
	}
}

func saysFunction(file pack.Node) bool {
	return file.Ext() == ".type" && strings.TrimSpace(file.Text()) == "function"
}

// meta is the meta.json that the grader's downloader leaves beside a solution.
type meta struct {
	Function string `json:"function_name"`
	Step     string `json:"step_title"`
	Lesson   string `json:"lesson_title"`
}

func readMeta(dir pack.Node) (m meta) {
	dir.Get("meta.json").JSON(&m)
	m.Function = strings.TrimSpace(m.Function)
	return m
}

// Adapt returns p as stepik-grader has it for a solution in dir, where the tests need not lie: with that folder's
// meta.json, and with limits in place of the usual ones. A problem in another format is returned as it is.
func Adapt(p *problems.Problem, dir pack.Node, limits problems.Limits) *problems.Problem {
	if p.Compare.Mode != check.Stepik && p.Compare.Mode != check.StepikBlocks {
		return p
	}
	adapted := *p
	if p.Limits.Time == usualTime {
		adapted.Limits.Time = limits.Time
	}
	if p.Limits.Memory == usualMemory {
		adapted.Limits.Memory = limits.Memory
	}
	if function := readMeta(dir).Function; function != "" && p.Function == "" {
		adapted.Function, adapted.Tests = function, slices.Clone(p.Tests)
		for i, test := range p.Tests {
			if test.Style == problems.Auto {
				adapted.Tests[i].Style = problems.Function
			}
		}
	}
	return &adapted
}

func describe(root pack.Node, p *problems.Problem) {
	m := readMeta(root)
	p.Function, p.Title = m.Function, cmp.Or(m.Step, m.Lesson)
	if file := root.Get("task.md"); file.Exists() {
		pack.Put(&p.Statements, "", file.Text())
	}
}
