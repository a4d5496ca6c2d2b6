// Package exercism reads a folder that holds unittest suites, such as an exercise of Exercism's Python track.
package exercism

import (
	"strings"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/formats/internal/unittest"
)

// Is reports whether a folder holds a suite with tests in it.
func Is(root pack.Node) bool { return root.Has(unittest.HasTests) }

// Read fills in p. The file that the suites import is no starter: it may be someone's answer.
func Read(root pack.Node, p *problems.Problem) {
	p.Limits.Time = 20 * time.Second // these suites were not written with a judge's limit in mind
	p.Languages = []string{"python"}
	var helpers []pack.Node
	p.Tests, helpers = unittest.Read(root, p)
	for _, helper := range helpers {
		p.Supplied = append(p.Supplied, helper.Supply("python")...)
	}

	var parts []string
	for _, name := range []string{"introduction.md", "instructions.md", "instructions.append.md"} {
		if part := root.Get(".docs/" + name).Text(); part != "" {
			parts = append(parts, part)
		}
	}
	if len(parts) > 0 {
		pack.Put(&p.Statements, "", strings.Join(parts, "\n"))
	}
	if example := root.Get(".meta/example.py", ".meta/exemplar.py"); example.Exists() {
		p.Solutions = []problems.Solution{example.Solution(root, pack.Failing("accepted"))}
	}
}
