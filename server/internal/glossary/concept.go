package glossary

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// The longest concepts.
const (
	maxConceptWords = 12
	maxConceptBytes = 100
)

// Uncovered names a verdict's error if no card is about it, or gives "". The name is fit for anyone to read:
// it is a library's exception class, or a compiler's message without the program's own words.
func (g *Glossary) Uncovered(v verdict.Verdict) string {
	s := symptomOf(v)
	if _, specific := g.choose(s); specific {
		return ""
	}
	return s.concept()
}

func (s symptom) concept() string {
	if s.complaint != "" {
		return shape(s.complaint)
	}
	// A class that the student wrote has no module, or the name of one of their files.
	library, _, qualified := strings.Cut(strings.ReplaceAll(s.class, "::", "."), ".")
	if known()["classes"][s.class] || qualified && known()["libraries"][library] && len(s.class) <= maxConceptBytes {
		return s.class
	}
	return ""
}

var quoted = regexp.MustCompile("\\B[`'][^']*'|\"[^\"]*\"|\\[-[^\\]]*\\]")

// shape keeps only the words that compilers use, and puts "…" for each stretch of others.
func shape(complaint string) string {
	var words []string
	for word := range strings.FieldsSeq(quoted.ReplaceAllString(complaint, " … ")) {
		if word = strings.Trim(word, ":;,.()"); !known()["words"][word] {
			word = "…"
		}
		words = append(words, word)
	}
	words = slices.Compact(words)
	if len(words) < 2 {
		return ""
	}
	return strings.Join(words[:min(len(words), maxConceptWords)], " ")
}

// known holds the lists of cards/public.txt by their headings.
var known = sync.OnceValue(func() map[string]map[string]bool {
	text, _ := shipped.ReadFile("cards/public.txt") // it is embedded
	lists := map[string]map[string]bool{}
	for _, section := range strings.Split(string(text), "\n## ")[1:] {
		words := strings.Fields(section)
		lists[words[0]] = map[string]bool{}
		for _, word := range words[1:] {
			lists[words[0]][word] = true
		}
	}
	return lists
})
