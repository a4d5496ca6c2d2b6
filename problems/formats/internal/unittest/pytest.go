package unittest

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/sandbox"
)

//go:embed pytest.py
var pytestStandIn string

var (
	pytestUse = regexp.MustCompile(`\bpytest(?:\.[\w.]+|\s+import\b|\s+as\b)`)
	// activeMarks change how a test runs. Any other mark is only a label.
	activeMarks = []string{"parametrize", "skip", "skipif", "xfail", "usefixtures"}
)

// replacePytest supplies a stand-in to a suite that imports pytest only for labels, and refuses any other use.
func replacePytest(suite pack.Node, source string, p *problems.Problem) {
	const name = "pytest.py"
	if !slices.Contains(Imports(source), "pytest") {
		return
	}
	for _, use := range pytestUse.FindAllString(strings.Join(statements(source), "\n"), -1) {
		if mark, ok := strings.CutPrefix(use, "pytest.mark."); !ok || slices.Contains(activeMarks, mark) {
			suite.Refuse("%q", use)
		}
	}
	if slices.ContainsFunc(p.Supplied, func(f problems.Supplied) bool { return f.Name == name }) {
		return
	}
	p.Supplied = append(p.Supplied, problems.Supplied{
		File: sandbox.File{Name: name, Content: sandbox.Text(pytestStandIn)}, Language: "python",
	})
}
