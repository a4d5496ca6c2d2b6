package web

import (
	"archive/zip"
	"io"
	"io/fs"
	"math"
	"net/http"
	"path"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// maxJSONUpload is lower than the limit on uploads, since JSON is held in memory.
const maxJSONUpload = 64 << 20

func (s *Server) authoringRoutes() []route {
	const revisionHelp = "Which revision; by default the present one."
	files := []string{"application/zip", "multipart/form-data"}
	inJSON := min(maxJSONUpload, s.MaxUpload)
	return []route{
		{"POST problems", teacher, "Create a draft", exchange(func(c *call, in api.NewProblem) (api.Workspace, error) {
			return s.Problems.Create(c.Request.Context(), c.caller, in)
		}).takes(inJSON).status(http.StatusCreated)},
		{"PATCH problems/:name", teacher, "Publish or withdraw a problem, or set its rules", exchange(s.changeProblem)},
		{"DELETE problems/:name", teacher, "Archive a problem with its submissions", act(func(c *call) error {
			_, err := s.changeProblem(c, api.ProblemChange{State: new(api.ProblemArchived)})
			return err
		})},
		{
			"PUT problems/:name/package", teacher, "Create a draft or replace a problem, from a package in any format",
			reply(s.uploadProblem).takes(s.MaxUpload, append(files, "application/json")...).
				query("revision", "Refuse unless this is the present revision; 0 for a new problem."),
		},
		{"GET problems/:name/package", teacher, "Export a problem", raw(s.exportProblem, "application/zip").query("revision", revisionHelp)},
		{"GET problems/:name/files", teacher, "Read a problem as its teachers see it", reply(func(c *call) (api.Workspace, error) {
			return s.Problems.Workspace(c.caller, c.Param("name"))
		})},
		{"PATCH problems/:name/files", teacher, "Write and delete files", exchange(func(c *call, in api.Edit) (api.Workspace, error) {
			return s.Problems.Edit(c.caller, c.Param("name"), in)
		}).takes(inJSON)},
		{
			"GET problems/:name/files/*file", teacher, "Read one file",
			raw(s.readProblemFile, "application/octet-stream").query("revision", revisionHelp),
		},
		{"POST problems/:name/tests", teacher, "Add a batch of tests", exchange(func(c *call, in api.NewTests) (api.Workspace, error) {
			return s.Problems.AddTests(c.caller, c.Param("name"), in)
		}).takes(inJSON)},
		{
			"POST problems/:name/test-files", teacher, "Add pairs of .in and .out files",
			reply(s.uploadTests).takes(s.MaxUpload, files...).query("visible", "If true, students see them."),
		},
		{"GET problems/:name/revisions", teacher, "List a problem's revisions", reply(func(c *call) (api.Revisions, error) {
			return s.Problems.Revisions(c.caller, c.Param("name"))
		})},
		{"PUT problems/:name/teachers/:user", siteTeacher, "Add a co-teacher", reply(s.setTeacher)},
		{"DELETE problems/:name/teachers/:user", siteTeacher, "Remove a co-teacher", reply(s.setTeacher)},
	}
}

func (s *Server) changeProblem(c *call, change api.ProblemChange) (api.Workspace, error) {
	return s.Problems.Change(c.caller, c.Param("name"), change)
}

func (s *Server) uploadProblem(c *call) (api.Workspace, error) {
	revision, err := c.number("revision", -1, 0, math.MaxInt32)
	if err != nil {
		return api.Workspace{}, err
	}
	var expected *int
	if revision >= 0 {
		expected = &revision
	}
	return s.Problems.Replace(c.Request.Context(), c.caller, c.Param("name"), expected, c.upload())
}

func (s *Server) uploadTests(c *call) (api.Workspace, error) {
	visible, err := c.flag("visible")
	if err != nil {
		return api.Workspace{}, err
	}
	return s.Problems.AddTestFiles(c.caller, c.Param("name"), visible, c.upload())
}

func (s *Server) problemFiles(c *call) (fs.FS, error) {
	revision, err := c.number("revision", 0, 1, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	return s.Problems.Files(c.caller, c.Param("name"), revision)
}

func (s *Server) exportProblem(c *call) error {
	files, err := s.problemFiles(c)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(c.download(c.Param("name")+".zip", "application/zip"))
	if err := archive.AddFS(files); err != nil {
		return err
	}
	return archive.Close()
}

func (s *Server) readProblemFile(c *call) error {
	files, err := s.problemFiles(c)
	if err != nil {
		return err
	}
	name := c.Param("file")[1:]
	if info, err := fs.Stat(files, name); err != nil || info.IsDir() {
		return api.NotFound("file_not_found", "The problem has no file %.200q.", name)
	}
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(c.download(path.Base(name), "application/octet-stream"), file)
	return err
}

func (s *Server) setTeacher(c *call) (api.Workspace, error) {
	if _, err := s.Problems.Taught(c.caller, c.Param("name")); err != nil {
		return api.Workspace{}, err
	}
	colleague, err := s.Accounts.Find(c.Param("user"))
	if err != nil {
		return api.Workspace{}, err
	}
	return s.Problems.SetTeacher(c.caller, c.Param("name"), colleague, c.Request.Method == http.MethodPut)
}
