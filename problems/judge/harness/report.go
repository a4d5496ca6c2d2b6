package harness

import (
	"strings"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

const reportName = Folder + "-report"

// Reports says whether the harness judges this test itself, so that there is no output to compare.
func (c Call) Reports() bool {
	return c.token != ""
}

// Report reads the harness's judgement from the files that the run left.
func (c Call) Report(files []sandbox.File) (verdict.Status, string) {
	for _, file := range files {
		text, _ := file.Content.Head(verdict.KeptBytes)
		report, genuine := strings.CutPrefix(string(text), c.token+"\n")
		status, message, _ := strings.Cut(report, "\n")
		if s := verdict.Status(status); genuine && (s == verdict.Accepted || s == verdict.WrongAnswer || s == verdict.RuntimeError) {
			return s, message
		}
	}
	return verdict.RuntimeError, "The program ended before the test had finished."
}
