package glossary

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

// How well a card answers a query, best first.
const (
	isNamed = iota
	explainsIt
	nameBegins
	nameHolds
	keywordHolds
	textHolds
	unrelated
)

// topicOrder decides between cards that answer equally well.
var topicOrder = []string{topicCourse, "python", "judge", "javascript", "c", "cpp", "java", topicStyle}

// Search gives the cards that answer a query in any language, best first. The query may be words, or a pasted
// error message. An empty one gives every card.
func (g *Glossary) Search(query, lang string) []api.Card {
	query = strings.TrimSpace(query)
	pasted := cmp.Or(diagnose(verdict.Case{Status: verdict.CompileError}, query).text, clip(query))
	query = strings.ToLower(clip(query))
	var ranked [unrelated + 1][]api.Card
	for _, c := range g.all() {
		if c.topic != topicCourse && g.replaced(c) != c {
			continue
		}
		rank := c.rank(query)
		if rank > isNamed && c.matches(pasted) {
			rank = explainsIt
		}
		ranked[rank] = append(ranked[rank], c.in(lang))
	}
	for _, equals := range ranked {
		slices.SortStableFunc(equals, func(a, b api.Card) int { return slices.Index(topicOrder, a.Topic) - slices.Index(topicOrder, b.Topic) })
	}
	return append([]api.Card{}, slices.Concat(ranked[:unrelated]...)...)
}

func (c *card) rank(query string) int {
	holds := func(texts []string, test func(text, query string) bool) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return test(strings.ToLower(text), query) })
	}
	switch names := c.names(); {
	case query == "":
		return textHolds
	case named(query)(c):
		return isNamed
	case holds(names, strings.HasPrefix):
		return nameBegins
	case holds(names, strings.Contains):
		return nameHolds
	case holds(c.Keywords, strings.Contains), c.topic == query:
		return keywordHolds
	}
	parts := slices.Concat(c.names(), c.Keywords, c.EN[1:], c.RU[1:], c.ZH[1:], c.examples, []string{c.topic})
	if c.Match != nil {
		parts = append(parts, c.Match.String()) // it holds the words of the error message
	}
	text := strings.ToLower(strings.Join(parts, "\n"))
	for word := range strings.FieldsSeq(query) {
		if !strings.Contains(text, word) {
			return unrelated
		}
	}
	return textHolds
}
