package web

import (
	"github.com/tryout-judge/tryout/server/internal/api"
)

func (s *Server) aiRoutes() []route {
	return []route{
		{"GET ai", embedVisitor, "Say whether hints and review are on, and where they send code", reply(func(*call) (api.AI, error) {
			return s.Hints.About(), nil
		})},
		{"POST hints", anyone, "Ask for a hint on a run or a submission that failed", exchange(func(c *call, in api.HintRequest) (api.Hint, error) {
			return s.Hints.Give(c.Request.Context(), c.caller, in)
		})},
		{"GET reviews", admin, "Read the log of AI review", reply(s.listReviews).paged().
			query("only", "held, passed, rejected, released or banned.")},
		{"GET reviews/:name/text", admin, "Read what was reviewed", reply(func(c *call) (api.ReviewedText, error) {
			return s.Review.Text(c.Param("name"))
		})},
		{"POST reviews/:name/release", admin, "Let a held or rejected program run", reply(func(c *call) (api.ReviewEntry, error) {
			return s.Submissions.Release(c.caller, c.Param("name"))
		})},
		{"DELETE reviews/:name/ban", admin, "Undo the ban that a review gave", reply(func(c *call) (api.ReviewEntry, error) {
			return s.Review.Unban(c.caller, c.Param("name"))
		})},
	}
}

func (s *Server) listReviews(c *call) (api.Reviews, error) {
	limit, err := c.pageSize()
	if err != nil {
		return api.Reviews{}, err
	}
	return s.Review.List(c.Query("only"), c.Query("after"), limit)
}
