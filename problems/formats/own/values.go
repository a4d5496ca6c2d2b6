package own

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/score"
	"github.com/tryout-judge/tryout/problems/suggest"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// The format spells out the values that the model leaves empty.
var (
	kinds = map[string]problems.Kind{
		"batch": problems.Batch, "interactive": problems.Interactive, "submit_answer": problems.SubmitAnswer,
	}
	styles = map[string]problems.Style{
		"stdin": problems.Stdin, "arguments": problems.Arguments, "code": problems.Code,
		"function": problems.Function, "auto": problems.Auto,
	}
	protocols = map[string]problems.Protocol{"script": problems.Script, "testlib": problems.Testlib, "kattis": problems.Kattis}
	accepts   = map[string]problems.Accept{"all": problems.AcceptIfAll, "any": problems.AcceptIfAny, "always": problems.AcceptAlways}
	engines   = map[string]verdict.Engine{"wasm": verdict.Wasm, "native": verdict.Native}
)

// failAt records a fault at the line of a key of the manifest.
func (r *reader) failAt(key, format string, args ...any) {
	r.root.Get(ManifestName).Failf(":%d: %s", r.lines.of(key), fmt.Sprintf(format, args...))
}

// choose returns the meaning of a word, or the zero value for no word.
func choose[T any](r *reader, key, word string, choices map[string]T) T {
	value, ok := choices[word]
	if !ok && word != "" {
		r.oneOf(key, word, sortedKeys(choices))
	}
	return value
}

func (r *reader) oneOf(key, word string, choices []string) {
	if word != "" && !slices.Contains(choices, word) {
		r.failAt(key, "unknown value %q: %s", word, suggest.Advice(word, choices))
	}
}

// spell is the reverse of choose.
func spell[T comparable](value T, choices map[string]T) string {
	for word, meaning := range choices {
		if meaning == value {
			return word
		}
	}
	return ""
}

func sortedKeys[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }

func (r *reader) amount(key string, value, unit int64) int64 {
	if value < 0 || value == 0 && r.lines[key] != 0 || value > math.MaxInt32 {
		r.failAt(key, "%d is out of range: give an amount from 1 to %d", value, math.MaxInt32)
	}
	return value * unit
}

func (r *reader) duration(key string, ms int64) time.Duration {
	return time.Duration(r.amount(key, ms, int64(time.Millisecond)))
}

// limits returns base with the limits that l sets.
func (r *reader) limits(key string, l Limits, base problems.Limits) problems.Limits {
	return problems.Limits{
		Time:   cmp.Or(r.duration(key+".time_ms", l.TimeMS), base.Time),
		Memory: cmp.Or(r.amount(key+".memory_mb", l.MemoryMB, 1<<20), base.Memory),
		Output: cmp.Or(r.amount(key+".output_mb", l.OutputMB, 1<<20), base.Output),
	}
}

func (r *reader) language(key, name string) string {
	id := pack.LanguageID(name)
	if id == "" {
		r.failAt(key, "unknown language %q: %s", name, suggest.Advice(name, pack.LanguageIDs()))
	}
	return id
}

func (r *reader) statuses(key string, statuses []verdict.Status) []verdict.Status {
	known := map[string]bool{string(verdict.Accepted): true, string(verdict.CompileError): true}
	for _, status := range pack.Failures() {
		known[string(status)] = true
	}
	for _, status := range statuses {
		choose(r, key, string(status), known)
	}
	return statuses
}

func (r *reader) compare(key string, c *Compare) *problems.Compare {
	r.oneOf(key+".mode", c.Mode, check.Modes())
	return (*problems.Compare)(c)
}

func (r *reader) scoring(key string, s Scoring) problems.Scoring {
	r.oneOf(key+".aggregate", s.Aggregate, score.Aggregates())
	return problems.Scoring{
		Aggregate: s.Aggregate, Points: s.Points, Best: s.Best, RejectPoints: s.RejectPoints, Script: s.Script,
		StopOnFailure: s.StopOnFailure,
		Accept:        choose(r, key+".accept", s.Accept, accepts),
		Precedence:    r.statuses(key+".precedence", s.Precedence),
	}
}
