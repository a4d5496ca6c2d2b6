// Package stepik reads the three test formats of stepik-grader: N with N.clue, input_N.txt with expected_N.txt,
// and input.txt with output.txt, both divided by "# TEST_N:" markers.
package stepik

import (
	"cmp"
	"fmt"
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
	Position any    `json:"step_position"`
}

// title tells a lesson's steps apart, few of which have a title of their own.
func (m meta) title() string {
	if m.Step == "" && m.Lesson != "" && m.Position != nil {
		return fmt.Sprintf("%s · %v", m.Lesson, m.Position)
	}
	return cmp.Or(m.Step, m.Lesson)
}

func readMeta(dir pack.Node) (m meta) {
	dir.Get("meta.json").JSON(&m)
	m.Function = strings.TrimSpace(m.Function)
	return m
}

// Made reports whether p is judged as stepik-grader would.
func Made(p *problems.Problem) bool {
	return p.Compare.Mode == check.Stepik || p.Compare.Mode == check.StepikBlocks
}

// Limited returns p with limits in place of the usual ones. A problem in another format is returned as it is.
func Limited(p *problems.Problem, limits problems.Limits) *problems.Problem {
	if !Made(p) {
		return p
	}
	limited := *p
	if p.Limits.Time == usualTime {
		limited.Limits.Time = limits.Time
	}
	if p.Limits.Memory == usualMemory {
		limited.Limits.Memory = limits.Memory
	}
	return &limited
}

// Adapt returns p with the meta.json and task.md of a solution's folder, where the tests need not lie.
// A problem in another format is returned as it is.
func Adapt(p *problems.Problem, dir pack.Node) *problems.Problem {
	if !Made(p) {
		return p
	}
	adapted := *p
	var local problems.Problem
	describe(dir, &local)
	if p.Title == p.ID {
		adapted.Title = cmp.Or(local.Title, p.Title)
	}
	if p.Statements == nil {
		adapted.Statements = local.Statements
	}
	if local.Function != "" && p.Function == "" {
		adapted.Function, adapted.Tests = local.Function, slices.Clone(p.Tests)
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
	p.Function, p.Title = m.Function, m.title()
	// Grading does not need the statement, so a fault in it stops nothing.
	file := root.Get("task.md").Afresh()
	if statement := file.Text(); file.Err() != nil {
		root.Warnf("has no statement: %v", file.Err())
	} else if file.Exists() {
		pack.Put(&p.Statements, "", withMath(statement))
	}
}
