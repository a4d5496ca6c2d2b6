package codapi

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/api"
)

// The command "test" saves the snippet as testFile, and finds its tests as `python -m unittest` would.
const (
	testFile   = "test_main.py"
	runnerFile = "__main__.py"
	testRunner = "import unittest\nunittest.main(module=None)\n"
)

// A Request asks for one program to be run.
type Request struct {
	// Sandbox is a language's id or alias.
	Sandbox string `json:"sandbox"`
	Command string `json:"command"`
	// Files holds texts and data URLs by name. The one with the empty name is the program's entry.
	Files map[string]string `json:"files"`
}

// UnmarshalJSON ignores other fields, as codapi does. A sandbox's version is one of them.
func (r *Request) UnmarshalJSON(text []byte) error {
	type lenient Request
	return json.Unmarshal(text, (*lenient)(r))
}

func (r Request) job(languages *language.Catalog) (judge.Job, error) {
	l, err := languages.Find(r.Sandbox)
	if err != nil {
		return judge.Job{}, api.NotFound(judge.UnknownLanguage, "unknown sandbox: %v", err)
	}
	job, main := judge.Job{Language: l.ID}, l.Main
	switch {
	case r.Command == "test" && l.ID == language.Python:
		job.Entry, main = runnerFile, testFile
		job.Files = []sandbox.File{{Name: runnerFile, Content: sandbox.Text(testRunner)}}
	case r.Command != "run":
		return job, api.NotFound("unknown_command", "unknown command %.40q: use run, or test for Python", r.Command)
	}
	blank := true
	for _, name := range slices.Sorted(maps.Keys(r.Files)) {
		content, err := decode(r.Files[name])
		if err != nil {
			return job, api.Invalid(judge.InvalidFiles, "the file %.100q is not a valid data URL", name)
		}
		blank = blank && strings.TrimSpace(r.Files[name]) == ""
		if name == "" {
			name = main
		}
		job.Files = append(job.Files, sandbox.File{Name: name, Content: sandbox.Bytes(content)})
	}
	if blank {
		return job, api.Invalid("specify_code", "empty request")
	}
	return job, nil
}

func decode(content string) ([]byte, error) {
	header, data, found := strings.Cut(content, ",")
	switch {
	case !found || !strings.HasPrefix(header, "data:") || strings.ContainsAny(header, " \n"):
		return []byte(content), nil
	case strings.HasSuffix(header, ";base64"):
		return base64.StdEncoding.DecodeString(data)
	}
	return []byte(data), nil
}
