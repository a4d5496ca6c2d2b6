// Package hints asks a language model why a program failed. It sends only what the student can see,
// and passes on only a nudge.
package hints

import (
	"cmp"
	"fmt"
	"html"
	"strings"

	"github.com/microcosm-cc/bluemonday"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/ai"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/glossary"
)

// How many characters of each are sent. A local model's context is often small.
const (
	maxCode      = 6000
	maxStatement = 2000
	maxError     = 1000
	maxCard      = 800
	maxTestText  = 500
)

// Facts are all that a hint is made from.
type Facts struct {
	Source api.Source
	// Verdict may be whole: it passes through ForStudent here.
	Verdict verdict.Verdict
	// Statement is the task in plain text, and Input that of a free run. Either may be empty.
	Statement, Input string
	// Glossary, if there is one, gives the card that the student has already been shown.
	Glossary *glossary.Glossary
}

// Helps reports whether there is a fault of the student's to give a hint on.
func Helps(v verdict.Verdict) bool {
	return statusWords[v.Status] != "" && v.Review == nil && v.Comparison == nil
}

// statusWords has each status that is a fault of the student's.
var statusWords = map[verdict.Status]string{
	verdict.Partial: "partly correct", verdict.WrongAnswer: "wrong answer", verdict.TimeLimitExceeded: "time limit exceeded",
	verdict.MemoryLimitExceeded: "memory limit exceeded", verdict.OutputLimitExceeded: "too much output",
	verdict.RuntimeError: "runtime error", verdict.CompileError: "compile or syntax error", verdict.SandboxViolation: "forbidden operation",
}

func (f Facts) material() string {
	v := f.Verdict.ForStudent()
	var text strings.Builder
	add := func(label, content string, characters int) {
		if content != "" {
			text.WriteString(ai.Quote(label, ai.Clip(content, characters)))
		}
	}
	fmt.Fprintf(&text, "Language: %s\nOutcome: %s\n", cmp.Or(f.Source.Language, "none"), statusWords[v.Status])
	add("task", f.Statement, maxStatement)
	add("code", f.code(), maxCode)
	add("compiler", v.CompileOutput, maxError)
	c, failed := glossary.MostTelling(v.Cases)
	if failed && c.Hidden {
		fmt.Fprintf(&text, "It passed %d of %d tests. Those that it failed are hidden: nothing is known of their data.\n", v.Passed, v.Total)
	}
	add("input", cmp.Or(c.Input, f.Input), maxTestText)
	expected, output := fromDifference(c.Expected, c.Stdout)
	add("expected-output", expected, maxTestText)
	add("actual-output", output, maxTestText)
	add("errors", lastOf(c.Stderr, maxError), maxError+1)
	add("judge-message", cmp.Or(c.Message, v.Message), maxTestText)
	if f.Glossary != nil {
		for _, card := range f.Glossary.Explain(v, "en") {
			add("explanation", card.Title+"\n"+card.Summary, maxCard)
		}
	}
	return text.String()
}

func (f Facts) code() string {
	text := f.Source.Code
	if f.Source.Answer != nil {
		text = *f.Source.Answer
	}
	for _, file := range f.Source.Files {
		text += fmt.Sprintf("==> %s <==\n%s\n", file.Name, ai.Clip(file.Content, maxCode))
	}
	return text
}

// plainText takes a statement as its page shows it: the source may have comments that are not for students.
func plainText(page string) string {
	return strings.TrimSpace(html.UnescapeString(bluemonday.StrictPolicy().Sanitize(page)))
}

// fromDifference drops the lines that two long outputs open with, or the part that is sent might show no difference.
func fromDifference(expected, output string) (string, string) {
	same := 0
	for same < min(len(expected), len(output)) && expected[same] == output[same] {
		same++
	}
	if same < maxTestText/2 {
		return expected, output
	}
	from := max(strings.LastIndexByte(expected[:same], '\n')+1, same-maxTestText/2)
	const note = "[the start is the same in both]\n"
	return note + strings.ToValidUTF8(expected[from:], ""), note + strings.ToValidUTF8(output[from:], "")
}

// lastOf keeps the end, where a traceback names its error.
func lastOf(text string, characters int) string {
	if runes := []rune(text); len(runes) > characters {
		return "…" + string(runes[len(runes)-characters:])
	}
	return text
}
