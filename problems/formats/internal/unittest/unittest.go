// Package unittest makes tests of the methods in Python unittest files, without running them.
package unittest

import (
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
)

// IsSuite reports whether a file is named as a unittest suite.
func IsSuite(n pack.Node) bool { return n.IsFile() && n.Ext() == ".py" && subject(n) != "" }

// HasTests reports whether a file is a suite with a test in it.
func HasTests(n pack.Node) bool {
	return IsSuite(n) && len(Methods(n.Text())) > 0
}

// subject is the x of x_test.py or test_x.py.
func subject(n pack.Node) string {
	stem := n.Stem()
	switch lower := strings.ToLower(stem); {
	case strings.HasSuffix(lower, "_test"):
		return stem[:len(stem)-len("_test")]
	case strings.HasPrefix(lower, "test_"):
		return stem[len("test_"):]
	}
	return ""
}

// Read returns a test for each method of each suite in a folder. It gives p the name under which the suites
// import the solution, unless it has one. The helpers are the other modules in the folder that they import.
func Read(dir pack.Node, p *problems.Problem) (tests []problems.Test, helpers []pack.Node) {
	var suites, empty []pack.Node
	var imports []string
	methods := map[pack.Node][]string{}
	for _, file := range dir.Children() {
		if !IsSuite(file) {
			continue
		}
		source := file.Text()
		if methods[file] = Methods(source); len(methods[file]) == 0 {
			empty = append(empty, file)
			continue
		}
		suites, imports = append(suites, file), append(imports, Imports(source)...)
		replacePytest(file, source, p)
	}
	for _, file := range empty {
		if !slices.Contains(imports, file.Stem()) {
			file.Failf("has no test: it needs a top-level subclass of unittest.TestCase with methods named test...")
		}
	}
	if p.SolutionName == "" {
		p.SolutionName = solutionName(dir, suites, imports)
	}
	for _, module := range imports {
		file := dir.Get(module + ".py")
		switch {
		case len(methods[file]) > 0:
			file.Refuse("importing one suite from another")
		case file.IsFile() && !strings.EqualFold(file.Name(), p.SolutionName) && !slices.Contains(helpers, file):
			helpers = append(helpers, file)
		}
	}

	for _, suite := range suites {
		prefix := ""
		if len(suites) > 1 {
			prefix = suite.Stem() + "."
		}
		for _, method := range methods[suite] {
			tests = append(tests, problems.Test{
				Name: prefix + method, Style: problems.Unittest, Input: suite.Data(), Suite: suite.Stem() + ".py", Method: method,
			})
		}
	}
	return tests, helpers
}

// solutionName picks the import that a suite is named for, else "solution" or "main", else one that lies beside it.
func solutionName(dir pack.Node, suites []pack.Node, imports []string) string {
	var candidates []string
	for _, suite := range suites {
		candidates = append(candidates, subject(suite))
	}
	candidates = append(candidates, "solution", "main")
	for _, file := range dir.Children() {
		if file.Ext() == ".py" && !IsSuite(file) {
			candidates = append(candidates, file.Stem())
		}
	}
	for _, module := range candidates {
		if slices.Contains(imports, module) {
			return module + ".py"
		}
	}
	return ""
}
