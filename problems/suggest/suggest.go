// Package suggest finds what a misspelt word was meant to be.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the choice that word is most likely a slip for: one within a few letters of it,
// or else one that starts with the same word, as time_ms does with time_limit.
func Nearest(word string, choices []string) (string, bool) {
	word = strings.ReplaceAll(strings.ToLower(word), "-", "_")
	best, least := "", 1+min(3, (len(word)+2)/3)
	for _, choice := range choices {
		if distance := levenshtein.ComputeDistance(word, strings.ToLower(choice)); distance < least {
			best, least = choice, distance
		}
	}
	first, _, _ := strings.Cut(word, "_")
	for _, choice := range choices {
		if best == "" && strings.HasPrefix(choice, first+"_") {
			best = choice
		}
	}
	return best, best != ""
}

// Advice words the way out for a word that is none of the choices.
func Advice(word string, choices []string) string {
	if near, ok := Nearest(word, choices); ok {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return "use one of " + strings.Join(choices, ", ")
}
