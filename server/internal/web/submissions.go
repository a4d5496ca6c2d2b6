package web

import (
	"net/http"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/submissions"
)

func (s *Server) submissionRoutes() []route {
	const problemsHelp = "Problem IDs, between commas. By default, all that you teach."
	return []route{
		{
			"POST submissions", anyone, "Submit a solution",
			exchange(s.submit).takes(s.MaxProgram).status(http.StatusAccepted, http.StatusOK).query("wait", waitHelp),
		},
		{
			"GET submissions", identified, "List your own submissions, and those to problems that you teach",
			reply(s.listSubmissions).paged().query("problem", "A problem's ID.").
				query("user", "A person's ID, or me.").query("verdict", "A status, such as WA."),
		},
		{"GET submissions/:id", anyone, "Read a submission", reply(s.readSubmission).query("wait", waitHelp)},
		{"GET submissions/:id/source", anyoneHere, "Read what was handed in", reply(func(c *call) (api.Source, error) {
			return s.Submissions.Source(c.caller, c.Param("id"))
		})},
		{"GET submissions/:id/judgements", anyoneHere, "List a submission's verdicts", reply(func(c *call) (api.Judgements, error) {
			return s.Submissions.Judgements(c.caller, c.Param("id"))
		})},
		{"POST submissions/:id/rejudge", teacher, "Judge a submission again", reply(func(c *call) (api.Rejudge, error) {
			return s.Submissions.RejudgeOne(c.caller, c.Param("id"))
		}).status(http.StatusAccepted)},
		{"POST problems/:name/rejudge", teacher, "Judge a problem's submissions again", reply(func(c *call) (api.Rejudge, error) {
			return s.Submissions.RejudgeProblem(c.caller, c.Param("name"))
		}).status(http.StatusAccepted)},
		{"GET results", teacher, "Read the student-by-problem table", reply(s.results).query("problem", problemsHelp)},
		{"GET results.csv", teacher, "Export that table", raw(s.exportResults, "text/csv").query("problem", problemsHelp)},
		{"GET sources.zip", teacher, "Export all sources", raw(s.exportSources, "application/zip").query("problem", problemsHelp)},
	}
}

func (s *Server) submit(c *call, request api.SubmissionRequest) (api.Submission, error) {
	return c.receipt(func() (submissions.Receipt, error) { return s.Submissions.Submit(c.caller, request) })
}

func (s *Server) readSubmission(c *call) (api.Submission, error) {
	return c.receipt(func() (submissions.Receipt, error) { return s.Submissions.Find(c.caller, c.Param("id")) })
}

func (c *call) receipt(get func() (submissions.Receipt, error)) (api.Submission, error) {
	wait, err := c.flag("wait")
	if err != nil {
		return api.Submission{}, err
	}
	receipt, err := get()
	if err != nil {
		return api.Submission{}, err
	}
	if wait {
		c.await(receipt.View)
	}
	return receipt.Submission(), nil
}

func (s *Server) listSubmissions(c *call) (api.Submissions, error) {
	limit, err := c.pageSize()
	if err != nil {
		return api.Submissions{}, err
	}
	filter := submissions.Filter{
		Problem: c.Query("problem"), UserID: c.Query("user"), Verdict: c.Query("verdict"), After: c.Query("after"), Limit: limit,
	}
	if filter.UserID == "me" {
		filter.UserID = c.caller.ID
	}
	return s.Submissions.List(c.caller, filter)
}

func (s *Server) results(c *call) (api.Results, error) {
	return s.Submissions.Results(c.caller, c.list("problem"))
}

func (s *Server) exportResults(c *call) error {
	results, err := s.results(c)
	if err != nil {
		return err
	}
	return submissions.WriteCSV(c.download("results.csv", "text/csv; charset=utf-8"), results)
}

func (s *Server) exportSources(c *call) error {
	write, err := s.Submissions.Sources(c.caller, c.list("problem"))
	if err != nil {
		return err
	}
	return write(c.download("sources.zip", "application/zip"))
}
