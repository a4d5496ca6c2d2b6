package terminal

import (
	"cmp"
	"io"
	"strings"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/grading"
	"github.com/tryout-judge/tryout/server/internal/sheet"
)

// A sheetReport has stepik-grader's columns first, in its seconds and megabytes.
type sheetReport struct {
	out     io.Writer
	options ReportOptions
	table   sheet.Table
}

func newSheetReport(out io.Writer, o ReportOptions) *sheetReport {
	header := "index passed verdict time memory error"
	if o.Folder {
		header = "file total passed failed errors total_time avg_time peak_memory_mb first_fail status score max_score"
	}
	return &sheetReport{out, o, sheet.Table{Header: strings.Fields(header)}}
}

func (s *sheetReport) Add(r grading.Result) error {
	v := r.Verdict
	if s.options.Folder {
		s.table.Rows = append(s.table.Rows, solutionRow(r))
		return nil
	}
	if len(v.Cases) == 0 {
		s.table.Rows = append(s.table.Rows, []any{nil, false, v.Status, nil, nil, strings.TrimSpace(cmp.Or(v.CompileOutput, v.Message))})
	}
	for _, c := range v.Cases {
		var fault string
		if !c.Status.Passed() && c.Status != verdict.WrongAnswer {
			fault = cmp.Or(strings.TrimSpace(c.Stderr), c.Message)
		}
		s.table.Rows = append(s.table.Rows, []any{c.Name, c.Status.Passed(), c.Status, c.TimeMS / 1000, megabytes(c.MemoryKB), fault})
	}
	return nil
}

func solutionRow(r grading.Result) []any {
	v, status := r.Verdict, string(r.Verdict.Status)
	if lacksTests(r) {
		status = noTests
	}
	var wrong, errors int
	for _, c := range v.Cases {
		switch c.Status {
		case verdict.Accepted, verdict.OK, verdict.Skipped, verdict.Cancelled:
		case verdict.WrongAnswer, verdict.Partial:
			wrong++
		default:
			errors++
		}
	}
	if v.Status == verdict.CompileError {
		errors++
	}
	var score, maxScore any // what could not be judged has no grade, which is not a grade of 0
	if v.Status != verdict.SystemError && v.Status != verdict.Cancelled {
		score = v.Score
	}
	if score != nil && len(v.Cases) > 0 {
		maxScore = v.MaxScore
	}
	seconds := totalMS(v) / 1000
	return []any{
		r.Path, v.Total, v.Passed, wrong, errors, seconds, seconds / float64(max(len(v.Cases), 1)), megabytes(v.MemoryKB),
		firstFailedName(v), status, score, maxScore,
	}
}

func megabytes(kb int64) float64 { return float64(kb*100/1024) / 100 }

func (s *sheetReport) End() error { return s.table.Write(s.out, s.options.Format) }
