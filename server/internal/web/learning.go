package web

import (
	"cmp"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/insights"
	"github.com/tryout-judge/tryout/server/internal/lint"
)

// A failure has up to four long texts, and JSON may spell a byte of one with six.
const maxFailure = 4 * 6 * verdict.KeptBytes

func (s *Server) learningRoutes() []route {
	const (
		langHelp     = "The language of the cards: en, which is the default, ru or zh."
		formatHelp   = "md, which is the default, or html."
		problemsHelp = "Problem IDs, between commas. By default, all that you teach."
	)
	exported := []string{"text/markdown", "text/html"}
	return []route{
		{"POST explanations", anyone, "Get the cards that explain a failure", exchange(func(c *call, failure api.Failure) (api.Cards, error) {
			return s.Learning.Explain(c.caller, failure, c.Query("lang"))
		}).takes(maxFailure).query("lang", langHelp)},
		{"GET cards", anyone, "Search the cards", reply(func(c *call) (api.Cards, error) {
			return api.Cards{Cards: s.Learning.Glossary.Search(c.Query("q"), c.Query("lang"))}, nil
		}).query("q", "Words, a card's ID or an error message. By default, all cards.").query("lang", langHelp)},
		{"GET missing-cards", siteTeacher, "List the errors that have no card", reply(func(*call) (api.MissingCards, error) {
			return s.Learning.Glossary.Missing(s.Learning.Queue)
		})},
		{"POST lint", anyone, "Check the style of Python source", exchange(func(c *call, source api.Source) (api.LintFindings, error) {
			return s.Learning.Lint(c.Request.Context(), c.caller, source, c.Query("lang"))
		}).takes(4*lint.MaxFileBytes).query("lang", langHelp)},
		{"GET insights", identified, "Read your recurring mistakes and progress", reply(s.ownInsights).query("lang", langHelp)},
		{
			"GET insights/export", identified, "Export those",
			raw(s.exportOwnInsights, exported...).query("format", formatHelp).query("lang", langHelp),
		},
		{
			"GET class-insights", teacher, "Read what students get wrong most",
			reply(s.classInsights).query("problem", problemsHelp).query("lang", langHelp),
		},
		{
			"GET class-insights/export", teacher, "Export that",
			raw(s.exportClassInsights, exported...).query("problem", problemsHelp).query("format", formatHelp).query("lang", langHelp),
		},
	}
}

func (s *Server) ownInsights(c *call) (api.Insights, error) {
	return s.Learning.Own(c.Request.Context(), c.caller, c.Query("lang"))
}

func (s *Server) classInsights(c *call) (api.ClassInsights, error) {
	return s.Learning.Class(c.Request.Context(), c.caller, c.list("problem"), c.Query("lang"))
}

func (s *Server) exportOwnInsights(c *call) error {
	own, err := s.ownInsights(c)
	if err != nil {
		return err
	}
	return c.export("progress", insights.Report{Insights: own}.Document(), own.Pending)
}

func (s *Server) exportClassInsights(c *call) error {
	class, err := s.classInsights(c)
	if err != nil {
		return err
	}
	return c.export("class-progress", insights.ClassDocument(class), class.Pending)
}

func (c *call) export(name string, document insights.Document, pending int) error {
	format := cmp.Or(c.Query("format"), "md")
	mediaType, known := map[string]string{"md": "text/markdown", "html": "text/html"}[format]
	switch {
	case !known:
		return api.Invalid("invalid_request", "format must be md or html.")
	case pending > 0:
		return api.TooMany(time.Second, "insights_pending", "%d submissions are still to be counted. Try again in a moment.", pending)
	}
	_, err := c.download(name+"."+format, mediaType+"; charset=utf-8").Write(document.Export(format))
	return err
}
