package terminal

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/grading"
)

// A Report prints results as they arrive, and ends with what needs them all.
type Report interface {
	Add(grading.Result) error
	End() error
}

// ReportOptions choose a Report.
type ReportOptions struct {
	Format string // text, json, csv or markdown
	// Folder makes a table's rows solutions, and not tests.
	Folder bool
	// Verbose shows every solution's tests in text.
	Verbose bool
	// Cards explains the failure that text shows, and Findings go into JSON by the solution's path.
	Cards    func(verdict.Verdict) []api.Card
	Findings map[string][]api.LintFinding
}

// NewReport starts the report on some solutions.
func NewReport(out *os.File, solutions []grading.Solution, o ReportOptions) Report {
	switch {
	case o.Format == "json":
		return jsonReport{json.NewEncoder(out), o.Findings}
	case o.Format != "text":
		return newSheetReport(out, o)
	}
	r := &textReport{out: out, style: StyleFor(out), options: o, widths: []int{4, 7, 10, 9, 10, 8, 10, 9}}
	for _, s := range solutions {
		r.widths[0] = max(r.widths[0], ansi.StringWidth(Plain(s.Path)))
	}
	return r
}

type jsonReport struct {
	*json.Encoder
	findings map[string][]api.LintFinding
}

func (j jsonReport) Add(r grading.Result) error {
	return j.Encode(struct {
		File string `json:"file"`
		verdict.Verdict
		Findings []api.LintFinding `json:"findings,omitempty"`
	}{r.Path, r.Verdict, j.findings[r.Path]})
}

func (jsonReport) End() error { return nil }

type textReport struct {
	out     *os.File
	style   Style
	options ReportOptions
	widths  []int

	firstFailure                  string
	total, passed, failed, cached int
	cancelled                     int
}

func (t *textReport) Add(r grading.Result) error {
	s, v := t.style, r.Verdict
	t.count(r)
	var text string
	switch {
	case t.options.Folder && v.Status == verdict.Cancelled && t.cancelled > 1: // the totals stand for the rest
	case !t.options.Verbose && (t.options.Folder || r.Err == nil):
		if t.total == 1 {
			text = line(t.widths, s.Heading("File", "Passed", "Total time", "Avg time", "Memory", "Status", "Fail test", "Score"))
		}
		text += line(t.widths, t.row(r))
		if t.options.Folder && t.firstFailure == "" && s.FirstFailure(v) != "" {
			t.firstFailure = s.Strong(Plain(r.Path)) + "\n" + s.FirstFailure(v) + s.Cards(t.options.Cards(v))
		}
	case r.Err == nil:
		text = s.Cases(v) + s.FirstFailure(v) + s.Cards(t.options.Cards(v)) + s.Summary(r.Path, v) + "\n"
		if r.Cached {
			text += s.Faint("From the cache.") + "\n"
		}
		if t.options.Folder {
			text += "\n"
		}
	}
	_, err := t.out.WriteString(text)
	return err
}

func (t *textReport) count(r grading.Result) {
	switch t.total++; {
	case r.Verdict.Status.Passed():
		t.passed++
	case r.Verdict.Status == verdict.Cancelled:
		t.cancelled++
	case r.Verdict.Status != verdict.SystemError:
		t.failed++
	}
	if r.Cached {
		t.cached++
	}
}

func (t *textReport) row(r grading.Result) []string {
	v, status := r.Verdict, t.style.Status(r.Verdict.Status)
	if lacksTests(r) {
		status = t.style.Notable(noTests)
	}
	if len(v.Cases) == 0 {
		return []string{Plain(r.Path), "", "", "", "", status}
	}
	total := totalMS(v)
	return []string{
		Plain(r.Path), fmt.Sprintf("%d/%d", v.Passed, v.Total), Time(total), Time(total / float64(len(v.Cases))),
		Memory(v.MemoryKB), status, Plain(firstFailedName(v)),
		score(v.Score, v.MaxScore),
	}
}

func (t *textReport) End() error {
	if !t.options.Folder {
		return nil
	}
	parts := []string{fmt.Sprintf("%d of %d solutions passed", t.passed, t.total)}
	for i, count := range []int{t.failed, t.total - t.passed - t.failed - t.cancelled, t.cancelled, t.cached} {
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", []string{"failed", "not judged", "cancelled", "from the cache"}[i]))
		}
	}
	text := t.firstFailure + t.style.Strong(strings.Join(parts, ", ")) + "\n"
	if !t.options.Verbose {
		text = "\n" + text
	}
	_, err := t.out.WriteString(text)
	return err
}

const noTests = "NO TESTS"

func lacksTests(r grading.Result) bool { return errors.Is(r.Err, formats.ErrNoProblem) }

func totalMS(v verdict.Verdict) (total float64) {
	for _, c := range v.Cases {
		total += c.TimeMS
	}
	return total
}

func firstFailedName(v verdict.Verdict) string {
	if i := firstFailed(v); i >= 0 {
		return v.Cases[i].Name
	}
	return ""
}
