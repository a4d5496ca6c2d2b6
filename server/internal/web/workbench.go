package web

import (
	"context"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

const maxPreview = 4 << 20

func (s *Server) workbenchRoutes() []route {
	w, size := s.Workbench, min(maxJSONUpload, s.MaxUpload)
	return []route{
		{"POST problems/:name/preview", teacher, "Render a statement", exchange(s.preview).takes(maxPreview)},
		{"POST problems/:name/outline", teacher, "Say what an unsaved edit amounts to", onProblem(w.Outline).takes(size)},
		{"POST problems/:name/checks", teacher, "Try an unsaved checker on outputs", onProblem(w.Check).takes(size)},
		{"POST problems/:name/outputs", teacher, "Make expected outputs with a solution", onProblem(w.Outputs).takes(size)},
		{"POST problems/:name/trials", teacher, "Hold a solution to its label", onProblem(w.Trial).takes(size)},
		{"POST problems/:name/findings", teacher, "Verify the checker", onProblem(w.Findings).takes(size)},
		{"POST problems/:name/impact", teacher, "Say which verdicts an unsaved edit would change", onProblem(w.Impact).takes(size)},
		{"GET problems/:name/gradebook", teacher, "Read the student-by-test table", reply(func(c *call) (api.Gradebook, error) {
			return w.Gradebook(c.caller, c.Param("name"))
		})},
		{"GET engines", admin, "Try a program on each engine", reply(func(c *call) (api.Engines, error) {
			return w.Engines(c.Request.Context(), c.caller)
		})},
	}
}

// onProblem is a handler whose work ends when the caller hangs up, as an editor does at every keystroke.
func onProblem[In, Out any](answer func(context.Context, auth.Caller, string, In) (Out, error)) handler {
	return exchange(func(c *call, in In) (Out, error) {
		return answer(c.Request.Context(), c.caller, c.Param("name"), in)
	})
}

func (s *Server) preview(c *call, in api.PreviewRequest) (api.Preview, error) {
	return s.Problems.Preview(c.caller, c.Param("name"), in.Markdown, s.Origins.Server(c.Request))
}
