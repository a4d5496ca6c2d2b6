package glossary

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// A card is an entry of a file in cards/, whose name up to a hyphen is its topic. An instructor's cards are put in the same form.
type card struct {
	// ID is, for the card of a whole exception class, that class in lower case.
	ID string
	// Match finds the card's cause in a symptom's text. The first card that matches is chosen.
	Match      *regexp.Regexp
	Aliases    []string
	Keywords   []string
	EN, RU, ZH wording
	// Wrong shows the mistake and Right mends it. The tests run both.
	Wrong, Right string

	topic    string
	examples []string
	docsURL  string
}

// A wording is a title, what happened, and what to do.
type wording [3]string

// in gives the card in a language. An instructor's card may lack it, and then each part falls back to English and Russian.
func (c *card) in(lang string) api.Card {
	wanted := map[string]wording{"ru": c.RU, "zh": c.ZH}[lang]
	part := func(i int) string { return cmp.Or(wanted[i], c.EN[i], c.RU[i], c.ZH[i]) }
	return api.Card{
		ID: c.ID, Title: part(0), Summary: part(1), Advice: part(2), Topic: c.topic,
		Wrong: strings.TrimSpace(c.Wrong), Right: strings.TrimSpace(c.Right), Examples: c.examples, DocsURL: c.docsURL,
	}
}

func (c *card) names() []string {
	return slices.Concat([]string{c.ID, c.EN[0], c.RU[0], c.ZH[0]}, c.Aliases)
}

func (c *card) matches(text string) bool { return c.Match != nil && c.Match.MatchString(text) }
