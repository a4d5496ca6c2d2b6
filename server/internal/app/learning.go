package app

import (
	"cmp"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/server/internal/datadir"
	"github.com/tryout-judge/tryout/server/internal/glossary"
	"github.com/tryout-judge/tryout/server/internal/learning"
	"github.com/tryout-judge/tryout/server/internal/lint"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
)

// cardsPerRun lets a student look through the failed tests of each run that they may make.
const cardsPerRun = 10

func (a *App) wireLearning(dir datadir.Dir, builder *language.Builder) error {
	s := a.settings
	cards, err := glossary.Load(s.GlossaryStore)
	if err != nil {
		return err
	}
	options := learning.Options{
		DB: a.db, Problems: a.Problems, Languages: builder.Catalog(), Glossary: cards, Rule: s.Rule(), Log: a.Log,
		Queue:     &glossary.Queue{Path: cmp.Or(s.GlossaryMissingQueue, dir.MissingCards())},
		CardQuota: ratelimit.NewQuota("explanations", cardsPerRun*s.RunsPerMinute, s.GuestsPerAddress),
		LintQuota: ratelimit.NewQuota("checks of style", s.RunsPerMinute, s.GuestsPerAddress),
	}
	// A server with workers has no sandbox of its own, and by default reads no untrusted source.
	if *cmp.Or(s.Lint, new(!s.UsesWorkers())) {
		options.Linter = &lint.Linter{Glossary: cards, Native: builder.Native}
	}
	a.Learning = learning.New(options)
	return nil
}
