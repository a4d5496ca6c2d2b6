package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge/verify"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// Trials is a table of a problem's solutions by its groups, followed by each broken promise.
func (s Style) Trials(p *problems.Problem, defaults problems.Limits, trials []verify.Trial) string {
	text := fmt.Sprintf("%s  %d tests, %g s, %d MiB\n", s.Strong(Plain(p.ID)), len(p.Tests),
		cmp.Or(p.Limits.Time, defaults.Time).Seconds(), cmp.Or(p.Limits.Memory, defaults.Memory)>>20)
	if len(trials) == 0 {
		return text + "\n"
	}
	var groups []string // those with tests of their own
	for _, group := range p.Groups {
		if slices.ContainsFunc(p.Tests, func(test problems.Test) bool { return test.Group == group.Name }) {
			groups = append(groups, group.Name)
		}
	}
	rows := [][]string{s.Heading(slices.Concat([]string{"", "Solution"}, groups, []string{"Verdict", "Score"})...)}
	var notes strings.Builder
	for _, trial := range trials {
		mark, path := s.Good("ok"), Plain(trial.Solution.Path)
		switch {
		case !trial.Ran:
			mark = s.Faint("not run")
		case trial.Failed():
			mark = s.Bad("FAIL")
		}
		if trial.Fault != "" {
			fmt.Fprintf(&notes, "  %s %s: %s\n", mark, path, strings.ReplaceAll(Plain(trial.Fault), "\n", "\n    "))
		}
		if trial.Ran {
			rows = append(rows, append([]string{mark, path}, s.trialCells(groups, trial.Verdict)...))
		}
	}
	return text + Table(rows) + notes.String() + "\n"
}

func (s Style) trialCells(groups []string, v verdict.Verdict) []string {
	cell := func(status verdict.Status, ms float64) string {
		if status == verdict.Skipped || ms == 0 {
			return s.Status(status)
		}
		return s.Status(status) + " " + Time(ms)
	}
	cells := make([]string, len(groups))
	for _, g := range v.Groups {
		if i := slices.Index(groups, g.Name); i >= 0 {
			cells[i] = cell(g.Status, g.TimeMS)
		}
	}
	return append(cells, cell(v.Status, v.TimeMS), score(v.Score, v.MaxScore))
}
