// Package glossary explains failures with short cards: Tryout's own, which are data in cards/, and an instructor's.
// It sees a Verdict only as a student does, so a card tells nothing of a hidden test.
package glossary

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"github.com/tryout-judge/tryout/server/internal/api"
)

//go:embed cards
var shipped embed.FS

// The topics that are no programming language.
const (
	topicStyle  = "style"
	topicCourse = "course"
)

// A Glossary is a fixed set of cards, safe for concurrent use.
type Glossary struct {
	// course holds the instructor's cards, which come before Tryout's wherever both fit.
	course []*card
	// own is read on first use, since most commands end without a failure.
	own func() []*card
}

// Load returns Tryout's cards, with those of store: a JSON file or a folder of them, in stepik-grader's format, or "".
func Load(store string) (*Glossary, error) {
	g := &Glossary{own: sync.OnceValue(ownCards)}
	if store == "" {
		return g, nil
	}
	var err error
	if g.course, err = readStore(store); err != nil {
		return nil, fmt.Errorf("--glossary-store: %w", err)
	}
	return g, nil
}

// ownCards panics on a faulty card, which the tests would have caught.
func ownCards() (cards []*card) {
	names, _ := fs.Glob(shipped, "cards/*.toml") // the pattern is valid
	for _, name := range names {
		text, _ := shipped.ReadFile(name) // it was just listed
		var file struct{ Card []*card }
		if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&file); err != nil {
			panic(fmt.Sprintf("%s: %v", name, err))
		}
		for _, c := range file.Card {
			topic, _, _ := strings.Cut(strings.TrimSuffix(path.Base(name), ".toml"), "-")
			c.topic = topic
		}
		cards = append(cards, file.Card...)
	}
	return cards
}

func (g *Glossary) all() []*card { return slices.Concat(g.course, g.own()) }

// Find returns the card with this ID, title or alias, in any letter case. An instructor's comes first.
func (g *Glossary) Find(name, lang string) (api.Card, bool) {
	found := first(g.course, named(name))
	if found == nil {
		found = first(g.own(), withID(name))
	}
	if found == nil {
		found = first(g.own(), named(name))
	}
	if found == nil {
		return api.Card{}, false
	}
	return found.in(lang), true
}

// Rules lists the codes of the lint rules that have a card.
func (g *Glossary) Rules() (codes []string) {
	for _, c := range g.own() {
		if c.topic == topicStyle {
			codes = append(codes, c.ID)
		}
	}
	return codes
}

func first(cards []*card, fits func(*card) bool) *card {
	if i := slices.IndexFunc(cards, fits); i >= 0 {
		return cards[i]
	}
	return nil
}

func withID(id string) func(*card) bool {
	return func(c *card) bool { return strings.EqualFold(c.ID, id) }
}

func named(names ...string) func(*card) bool {
	return func(c *card) bool {
		return slices.ContainsFunc(c.names(), func(own string) bool {
			return own != "" && slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(own, name) })
		})
	}
}
