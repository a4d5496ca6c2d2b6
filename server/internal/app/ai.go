package app

import (
	"github.com/tryout-judge/tryout/server/internal/ai"
	"github.com/tryout-judge/tryout/server/internal/hints"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
	"github.com/tryout-judge/tryout/server/internal/review"
)

func (a *App) newReview() *review.Service {
	return review.New(review.Options{
		Settings: a.settings.ServerAI, Model: ai.New(a.settings.AI), DB: a.db, Auth: a.Auth, Accounts: a.Accounts, Log: a.Log,
	})
}

// newHints shares review's client, and so its bound and its pauses.
func (a *App) newHints() *hints.Service {
	s := a.settings
	return &hints.Service{
		Settings: s.ServerAI, Model: a.Review.Model, Runs: a.Runs, Submissions: a.Submissions, Problems: a.Problems,
		Glossary: a.Learning.Glossary, Quota: ratelimit.NewQuota("hints", s.HintsPerMinute, s.GuestsPerAddress), Log: a.Log,
	}
}
