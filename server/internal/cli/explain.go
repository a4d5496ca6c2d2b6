package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/glossary"
	"github.com/tryout-judge/tryout/server/internal/local"
	"github.com/tryout-judge/tryout/server/internal/sheet"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

// graderQueue is where stepik-grader keeps its queue, unless it is told otherwise.
const graderQueue = ".grader_glossary_missing.json"

type explainCommand struct {
	Query   []string `arg:"" optional:"" help:"Words, a card's name, or an error message. With none, all cards are listed."`
	Missing bool     `env:"-" help:"List the errors that had no card, most frequent first."`
	Output  string   `env:"-" enum:"text,json" default:"text" help:"text or json."`

	config.Reading
	config.Glossary
}

func (c explainCommand) Run() error {
	g, err := glossary.Load(c.GlossaryStore)
	if err != nil {
		return err
	}
	if c.Missing {
		return c.listMissing(g)
	}
	query := strings.Join(c.Query, " ")
	cards, style := g.Search(query, c.CardLanguage()), terminal.StyleFor(os.Stdout)
	// A key of `tryout insights` finds its card too.
	if key := (api.MistakeKind{Key: query}); len(cards) == 0 && !strings.Contains(query, " ") {
		if g.Name(&key, c.CardLanguage()); key.GlossaryID != "" {
			cards = g.Search(key.GlossaryID, c.CardLanguage())[:1]
		}
	}
	switch {
	case c.Output == "json":
		return json.NewEncoder(os.Stdout).Encode(api.Cards{Cards: cards})
	case len(cards) == 0:
		fmt.Println("No card is about that: try fewer words, or the name of the error alone.")
		return exitFailed
	case query != "":
		fmt.Print(style.WholeCard(cards[0]))
		if cards = cards[1:]; len(cards) == 0 {
			return nil
		}
		fmt.Println()
	}
	table := sheet.Table{Header: []string{"Card", "Topic", "Title"}}
	for _, card := range cards {
		table.Rows = append(table.Rows, []any{card.ID, card.Topic, card.Title})
	}
	fmt.Print(style.Sheet(table))
	return nil
}

func (c explainCommand) listMissing(g *glossary.Glossary) error {
	queues := []*glossary.Queue{{Path: c.GlossaryMissingQueue}}
	if c.GlossaryMissingQueue == "" {
		own, err := local.Path(project, queueFile)
		if err != nil {
			return err
		}
		queues = []*glossary.Queue{{Path: own}, {Path: graderQueue}}
	}
	queue, err := g.Missing(queues...)
	switch {
	case err != nil:
		return err
	case c.Output == "json":
		return json.NewEncoder(os.Stdout).Encode(queue)
	case len(queue.Missing) == 0:
		fmt.Println("No error is waiting for a card. They are counted when you grade with --history or --glossary-missing-queue.")
		return nil
	}
	table := sheet.Table{Header: []string{"Error", "Seen", "First seen"}}
	for _, m := range queue.Missing {
		table.Rows = append(table.Rows, []any{m.Concept, m.Count, m.FirstSeen})
	}
	fmt.Print(terminal.StyleFor(os.Stdout).Sheet(table))
	return nil
}
