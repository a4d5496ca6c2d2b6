package terminal

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/sheet"
)

// Rankings prints comparisons of solutions, as text, json, csv or markdown.
type Rankings struct {
	file   *os.File
	format string
	micro  bool
	table  sheet.Table
}

// NewRankings starts a report. Its tables have stepik-grader's columns first.
func NewRankings(file *os.File, format string, micro bool) *Rankings {
	header := strings.Fields("file runs min median mean max stdev peak_memory_mb relative verdict error work engine note")
	if micro {
		header = append([]string{"group"}, header...)
	}
	return &Rankings{file: file, format: format, micro: micro, table: sheet.Table{Header: header}}
}

// Add reports on one task.
func (r *Rankings) Add(task string, v verdict.Verdict) (err error) {
	switch {
	case r.format == "json":
		return json.NewEncoder(r.file).Encode(struct {
			Task string `json:"task"`
			verdict.Verdict
		}{task, v})
	case v.Comparison == nil:
		_, err = fmt.Fprintln(os.Stderr, StyleFor(os.Stderr).Summary(task, v))
	case r.format == "text":
		_, err = fmt.Fprintln(r.file, r.text(task, *v.Comparison))
	default:
		r.addRows(task, *v.Comparison)
	}
	return err
}

// End writes what had to wait for the last task.
func (r *Rankings) End() error {
	if r.format == "text" || r.format == "json" {
		return nil
	}
	return r.table.Write(r.file, r.format)
}

func (r *Rankings) notes(c verdict.Comparison) (notes []string) {
	if c.MixedEngines {
		notes = append(notes, "These ran on different engines, so the ranking compares the engines as well as the code.")
	}
	if r.micro && !c.InProcess {
		notes = append(notes, "Only Python that takes under a second is called in a loop, so whole runs were timed.")
	}
	if c.Shortened {
		notes = append(notes, "There was time for fewer calls than --number asks for.")
	}
	return notes
}

func (r *Rankings) addRows(task string, c verdict.Comparison) {
	for _, p := range c.Solutions {
		row := []any{p.Name, 0, nil, nil, nil, nil, nil, nil, nil, p.Status, reason(p), nil}
		if s := p.Statistics; s != nil {
			var memory, work any
			if bytes := memoryOf(c, s); bytes > 0 {
				memory = float64(bytes) / (1 << 20)
			}
			if s.Work > 0 {
				work = s.Work
			}
			row = []any{p.Name, s.Runs, s.MinMS / 1e3, s.MedianMS / 1e3, s.MeanMS / 1e3, s.MaxMS / 1e3, s.StdevMS / 1e3, memory, s.Relative, p.Rank, nil, work}
		}
		if r.micro {
			row = append([]any{task}, row...)
		}
		r.table.Rows = append(r.table.Rows, append(row, p.Engine, strings.Join(r.notes(c), " ")))
	}
}

func (r *Rankings) text(task string, c verdict.Comparison) string {
	style, memory := StyleFor(r.file), "Memory"
	if c.InProcess {
		memory = "Py-heap"
	}
	rows := [][]string{style.Heading("File", "Runs", "Min", "Median", "Mean", "Max", "Std dev", memory, "Work", "Engine", "Relative", "Verdict")}
	var failures string
	for _, p := range c.Solutions {
		name := p.Name
		if short, err := filepath.Rel(task, name); err == nil && filepath.IsLocal(short) {
			name = short
		}
		s := p.Statistics
		if s == nil {
			failures += fmt.Sprintf("  %s %s is not ranked. %s\n", style.Status(p.Status), Plain(name), Plain(reason(p)))
			continue
		}
		work := "-"
		if s.Work > 0 {
			work = strconv.FormatInt(s.Work, 10)
		}
		rows = append(rows, []string{
			Plain(name), strconv.Itoa(s.Runs), exact(s.MinMS), exact(s.MedianMS), exact(s.MeanMS), exact(s.MaxMS), exact(s.StdevMS),
			size(memoryOf(c, s)), work, string(p.Engine), fmt.Sprintf("%.0f%%", 100*s.Relative), style.rank(p.Rank),
		})
	}
	text := style.Strong(Plain(task)) + "\n"
	if len(rows) > 1 {
		text += Table(rows)
	}
	for _, note := range r.notes(c) {
		text += "  " + style.Notable(note) + "\n"
	}
	return text + failures
}

func (s Style) rank(rank verdict.Rank) string {
	switch rank {
	case verdict.Slower:
		return s.Notable(string(rank))
	case verdict.MuchSlower:
		return s.Bad(string(rank))
	}
	return s.Good(string(rank))
}

// reason says in a line or two why a solution failed.
func reason(p verdict.Placing) string {
	if p.Case == nil {
		return strings.TrimSpace(cmp.Or(p.Message, p.CompileOutput))
	}
	stderr := strings.TrimSpace(p.Case.Stderr)
	return strings.TrimSpace(fmt.Sprintf("Test %s: %s %s", p.Case.Name, p.Case.Message, stderr[strings.LastIndexByte(stderr, '\n')+1:]))
}

func memoryOf(c verdict.Comparison, s *verdict.Statistics) (bytes int64) {
	if c.InProcess {
		return s.HeapBytes
	}
	return s.MemoryKB << 10
}

func size(bytes int64) string {
	switch {
	case bytes == 0:
		return "-"
	case bytes < 1<<20:
		return fmt.Sprintf("%.1f KiB", float64(bytes)/1024)
	}
	return Memory(bytes >> 10)
}

// exact shows milliseconds to three decimals of a fitting unit.
func exact(ms float64) string {
	switch {
	case ms >= 1000:
		return fmt.Sprintf("%.3f s", ms/1000)
	case ms >= 1:
		return fmt.Sprintf("%.3f ms", ms)
	}
	return fmt.Sprintf("%.3f µs", ms*1000)
}
