package web

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"strconv"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/judge0"
)

const (
	jsonMedia      = "application/json"
	formMedia      = "application/x-www-form-urlencoded"
	multipartMedia = "multipart/form-data"
)

func (s *Server) judge0Routes() []route {
	viewed := func(h handler) handler {
		return h.query("fields", "The fields to give, between commas, or *.").query("base64_encoded", "If true, texts are in Base64.")
	}
	return []route{
		{
			"POST /judge0/submissions", anyone, "Run a program as Judge0 would",
			viewed(plainJSON(s.judge0Submit)).takes(s.MaxProgram, jsonMedia, formMedia, multipartMedia).status(http.StatusCreated).query("wait", waitHelp),
		},
		{
			"POST /judge0/submissions/batch", anyone, "Run up to 20 programs",
			viewed(plainJSON(s.judge0SubmitBatch)).takes(s.MaxProgram, jsonMedia).status(http.StatusCreated),
		},
		{"GET /judge0/submissions/:token", anyone, "Read a submission", viewed(plainJSON(s.judge0Get))},
		{"GET /judge0/submissions/batch", anyone, "Read up to 20 submissions", viewed(raw(s.judge0GetBatch, jsonMedia)).query("tokens", "Between commas.")},
		{"GET /judge0/submissions", user, "List your submissions", viewed(raw(s.judge0List, jsonMedia)).query("page", "From 1.").query("per_page", "At most 100.")},
		{"DELETE /judge0/submissions/:token", user, "Delete a submission of yours", viewed(plainJSON(s.judge0Delete))},

		{"GET /judge0/languages", anyone, "List the language ids that can be run", fact(func() []judge0.Reply { return s.Judge0.Languages(false) })},
		{"GET /judge0/languages/all", anyone, "List them with is_archived", fact(func() []judge0.Reply { return s.Judge0.Languages(true) })},
		{"GET /judge0/languages/:id", anyone, "Describe a language id", plainJSON(s.judge0Language)},
		{"GET /judge0/statuses", anyone, "List the statuses", fact(judge0.Statuses)},
		{"GET /judge0/about", anyone, "Say which Judge0 this stands in for", fact(judge0.About)},
		{"GET /judge0/version", anyone, "Give that version alone", raw(judge0Version, "text/plain")},
		{"GET /judge0/config_info", anyone, "Give the limits and features", fact(s.Judge0.Config)},
		{"GET /judge0/system_info", anyone, "Give the architecture and the number of cores", fact(s.Judge0.System)},
		{"GET /judge0/workers", admin, "Say how busy the server is", fact(s.Judge0.Workers)},
		{"POST /judge0/authenticate", anyone, "Check that a token, if there is one, is valid", raw(admitted)},
		{"POST /judge0/authorize", user, "Check that a token may list and delete", raw(admitted)},
	}
}

// plainJSON is a handler that answers in JSON whose shape another service documents.
func plainJSON(answer func(*call) (any, error)) handler {
	return raw(reply(answer).serve, jsonMedia)
}

func fact[T any](answer func() T) handler {
	return plainJSON(func(*call) (any, error) { return answer(), nil })
}

// admitted is for a route whose whole work is the guard's.
func admitted(*call) error { return nil }

func judge0Version(c *call) error {
	c.String(http.StatusOK, judge0.Version)
	return nil
}

func (c *call) judge0Query() judge0.Params {
	return judge0.Params{}.With(c.Request.URL.Query())
}

// judge0Params reads the body, which is a form only if it says so, and lays the query over it.
func (c *call) judge0Params() (params judge0.Params, err error) {
	if media := c.ContentType(); media != formMedia && media != multipartMedia {
		err = c.decode(&params)
		return params.With(c.Request.URL.Query()), err
	}
	err = c.intake.Read(c.caller.Address, c.body(), func(body io.Reader) error {
		form := c.Request.Clone(c)
		form.Body = http.MaxBytesReader(nil, io.NopCloser(body), c.maxBody) // or a form may have only 10 MB
		if err := form.ParseForm(); err != nil {
			return badForm(err)
		}
		// With room for the whole body, no part is written to the disk.
		if err := form.ParseMultipartForm(c.maxBody); err != nil && !errors.Is(err, http.ErrNotMultipart) {
			return badForm(err)
		}
		params = params.With(form.PostForm)
		return nil
	})
	return params.With(c.Request.URL.Query()), err
}

func (s *Server) judge0Submit(c *call) (any, error) {
	params, err := c.judge0Params()
	if err != nil {
		return nil, err
	}
	reply, err := s.Judge0.Submit(c.Request.Context(), c.caller, params)
	if faults, ok := errors.AsType[judge0.Faults](err); ok {
		c.Status(http.StatusUnprocessableEntity)
		return faults, nil
	}
	return reply, err
}

func (s *Server) judge0SubmitBatch(c *call) (any, error) {
	var batch judge0.Batch
	if err := c.decode(&batch); err != nil {
		return nil, err
	}
	replies, queued, err := s.Judge0.SubmitBatch(c.caller, batch, c.judge0Query())
	if queued == 0 {
		c.Status(http.StatusUnprocessableEntity)
	}
	return replies, err
}

func (s *Server) judge0Get(c *call) (any, error) {
	view, err := judge0.ViewOf(c.judge0Query())
	if err != nil {
		return nil, err
	}
	return s.Judge0.Get(c.Param("token"), view)
}

func (s *Server) judge0Delete(c *call) (any, error) {
	view, err := judge0.ViewOf(c.judge0Query())
	if err != nil {
		return nil, err
	}
	return s.Judge0.Delete(c.caller, c.Param("token"), view)
}

func (s *Server) judge0GetBatch(c *call) error {
	view, err := judge0.ViewOf(c.judge0Query())
	if err != nil {
		return err
	}
	c.Header("Content-Type", jsonMedia)
	return s.Judge0.WriteBatch(c.Writer, cmp.Or(c.GetHeader("Tokens"), c.Query("tokens")), view)
}

func (s *Server) judge0List(c *call) error {
	view, err := judge0.ViewOf(c.judge0Query())
	if err != nil {
		return err
	}
	c.Header("Content-Type", jsonMedia)
	return s.Judge0.WritePage(c.Writer, c.caller, c.judge0Query(), view)
}

func (s *Server) judge0Language(c *call) (any, error) {
	id, err := strconv.Atoi(c.Param("id"))
	if err != nil {
		return nil, api.NotFound("unknown_language", "A language's id is a number.")
	}
	return s.Judge0.Language(id)
}
