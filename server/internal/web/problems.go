package web

import (
	"mime"
	"path"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/catalog"
)

func (s *Server) problemRoutes() []route {
	return []route{
		{"GET problems", anyone, "List problems", reply(s.listProblems)},
		{"GET problems/:name", anyone, "Read a problem", reply(s.readProblem).query("locale", "The statement's language, such as ru.")},
		{"GET problems/:name/attachments/:key/*file", embedVisitor, "Read a file that a statement links to", raw(s.attachment, "*/*")},
	}
}

func (s *Server) listProblems(c *call) (api.Problems, error) {
	list := s.Problems.List(c.caller)
	return api.Problems{Problems: list}, s.Submissions.AddStandings(c.caller, list)
}

func (s *Server) readProblem(c *call) (api.Problem, error) {
	reader := catalog.Reader{Locale: c.Query("locale"), Server: s.Origins.Server(c.Request), Defaults: s.TestLimits}
	problem, err := s.Problems.Describe(c.caller, c.Param("name"), reader)
	if err != nil {
		return problem, err
	}
	summary := []api.ProblemSummary{problem.ProblemSummary}
	err = s.Submissions.AddStandings(c.caller, summary)
	problem.ProblemSummary = summary[0]
	return problem, err
}

func (s *Server) attachment(c *call) error {
	name := c.Param("file")[1:]
	content, err := s.Problems.Attachment(c.Param("name"), c.Param("key"), name)
	if err != nil {
		return err
	}
	c.Header("Cache-Control", "private, max-age=31536000, immutable")
	if mediaType := mime.TypeByExtension(path.Ext(name)); strings.HasPrefix(mediaType, "image/") {
		c.Header("Content-Type", mediaType) // the policy's sandbox keeps an SVG's scripts from running
	} else {
		c.download(path.Base(name), "application/octet-stream")
	}
	_, err = content.WriteTo(c.Writer)
	return err
}
