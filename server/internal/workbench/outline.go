package workbench

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/formats/own"
	"github.com/tryout-judge/tryout/problems/score/script"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"

	"github.com/tryout-judge/tryout/server/internal/store"
)

const glimpseBytes = 60

// Outline says what a draft's files amount to, or why they are not a problem.
func (s *Service) Outline(_ context.Context, caller auth.Caller, id string, request api.Tentative) (api.Outline, error) {
	files, err := s.draftFiles(caller, id, request.Draft)
	if err != nil {
		return api.Outline{}, err
	}
	outline := api.Outline{
		ScriptFaults: scriptFaults(files), Warnings: []string{},
		Tests: []api.OutlinedTest{}, Groups: []string{}, Solutions: []api.OutlinedSolution{},
	}
	p, fault := formats.Read(files, id)
	if fault != nil {
		outline.Fault = fault.Error()
		return outline, nil
	}
	outline.Warnings = append(outline.Warnings, p.Warnings...)
	for _, test := range p.Tests {
		outline.Tests = append(outline.Tests, api.OutlinedTest{
			Name: test.Name, Group: test.Group, Visible: test.Visible,
			InputFile: inputFile(files, test), OutputFile: outputFile(files, test),
			Input: excerpt(test.Input, glimpseBytes), Points: test.Points,
		})
	}
	for _, group := range p.Groups {
		outline.Groups = append(outline.Groups, group.Name)
	}
	for _, solution := range p.Solutions {
		outline.Solutions = append(outline.Solutions, api.OutlinedSolution{Path: solution.Path, Label: solution.Label.Name})
	}
	outline.Submissions, err = store.Value[int](s.DB,
		`SELECT count(*) FROM submissions WHERE problem_id = ? AND `+store.InReach, id, caller.Course)
	return outline, err
}

// scriptFaults leaves a manifest that cannot be read for the problem's reader to report.
func scriptFaults(files fs.FS) []api.ScriptFault {
	faults := []api.ScriptFault{}
	text, _ := fs.ReadFile(files, own.ManifestName)
	manifest, err := own.Parse(text)
	if err != nil {
		return faults
	}
	for _, group := range append(manifest.Groups, own.Group{Scoring: manifest.Scoring}) {
		_, err := script.Parse(group.Script)
		if fault, ok := errors.AsType[*script.Error](err); ok && group.Script != "" {
			faults = append(faults, api.ScriptFault{Group: group.Name, Line: fault.Line, Column: fault.Column, Message: fault.Problem})
		}
	}
	return faults
}

func inputFile(files fs.FS, test problems.Test) string { return testFile(files, test, ".in") }

func outputFile(files fs.FS, test problems.Test) string { return testFile(files, test, ".out", ".ans") }

// testFile returns "" for a test that has no file of its own.
func testFile(files fs.FS, test problems.Test, extensions ...string) string {
	stem := "tests/" + test.Name
	if name, ok := strings.CutPrefix(test.Name, "sample/"); ok {
		stem = "samples/" + name
	}
	for _, extension := range extensions {
		if _, err := fs.Stat(files, stem+extension); err == nil {
			return stem + extension
		}
	}
	return ""
}

// excerpt is only for show, so what cannot be read is left out.
func excerpt(content *sandbox.Blob, size int64) string {
	head, _ := content.Head(size)
	return strings.ToValidUTF8(string(head), "")
}
