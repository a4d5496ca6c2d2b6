// Package polygon reads full packages of Codeforces Polygon: those that hold every test and its answer.
package polygon

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/verdict"
)

const descriptorName = "problem.xml"

// Is reports whether a folder is such a package.
func Is(root pack.Node) bool { return root.Get(descriptorName).IsFile() }

type reader struct {
	descriptor
	root, file pack.Node
	p          *problems.Problem
}

// Read fills in p.
func Read(root pack.Node, p *problems.Problem) {
	r := &reader{root: root, file: root.Get(descriptorName), p: p}
	decoder := xml.NewDecoder(strings.NewReader(r.file.Text()))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	if err := decoder.Decode(&r.descriptor); !errors.Is(err, io.EOF) { // an empty file is found to have no tests
		r.file.Fail(err)
	}
	if r.Judging.Runs > 1 {
		r.file.Refuse("multi-pass judging (run-count %d)", r.Judging.Runs)
	}
	if r.Scorer != nil {
		r.file.Refuse("a scorer program")
	}
	if name := r.Judging.InputFile; name != "stdin" {
		p.InputFile = name
	}
	if name := r.Judging.OutputFile; name != "stdout" {
		p.OutputFile = name
	}
	r.programs()
	r.graders()
	r.testset()
	r.solutions()
	r.statements()
}

func (r *reader) programs() {
	p := r.p
	if r.Interactor != nil {
		p.Kind, p.Interactor = problems.Interactive, r.program(*r.Interactor)
		p.InputFile, p.OutputFile = "", "" // these are the interactor's own
	}
	if r.Checker == nil {
		return
	}
	name, standard := strings.CutPrefix(strings.TrimSuffix(r.Checker.Name, ".cpp"), "std::")
	switch {
	case standard && check.Known(name):
		p.Compare.Mode = name
	case cmp.Or(r.Checker.Type, "testlib") != "testlib":
		r.file.Refuse("a checker of the type %q", r.Checker.Type)
	default:
		p.Checker = r.program(r.Checker.Source)
	}
}

// program reads a checker or interactor with the resources that it may include or import.
func (r *reader) program(s source) *problems.Program {
	program := r.root.Get(s.Path).Program(problems.Testlib, language(s.Type))
	program.Time = 10 * time.Second // a package states no limit, and its checker may be heavy
	for _, resource := range r.Resources {
		file := r.root.Get(resource.Path)
		header := program.Language == "cpp" && (file.Ext() == ".h" || file.Ext() == ".hpp")
		module := program.Language == "python" && file.Ext() == ".py"
		if (header || module) && resource.Path != s.Path && len(program.Files) > 0 {
			program.Entry, program.Files = program.Files[0].Name, append(program.Files, file.Files()...)
		}
	}
	return program
}

// graders supplies the resources that are compiled with solutions.
func (r *reader) graders() {
	for _, resource := range r.Resources {
		forSolutions := false
		for _, asset := range resource.Assets {
			forSolutions = forSolutions || asset.Name == "solution"
		}
		var ids []string
		for kind := range strings.SplitSeq(resource.ForTypes, ";") {
			if id := pack.LanguageID(language(kind)); forSolutions && id != "" && !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
		file := r.root.Get(resource.Path)
		if len(ids) > 0 {
			file.Usable()
		}
		for _, id := range ids {
			driver := pack.LanguageOf(file.Name()) == id && (resource.Main || strings.EqualFold(file.Stem(), "grader"))
			for _, supplied := range file.Supply(id) {
				supplied.Driver = driver
				r.p.Supplied = append(r.p.Supplied, supplied)
			}
		}
	}
}

// language names the language of a type such as cpp.g++17, python.pypy3-64 or java21.
func language(kind string) string {
	family, dialect, _ := strings.Cut(strings.TrimSpace(kind), ".")
	family = strings.TrimRight(family, "0123456789*")
	if family == "python" && (dialect == "2" || strings.HasPrefix(dialect, "pypy2")) {
		return "python2"
	}
	return cmp.Or(pack.LanguageID(family), family)
}

func (r *reader) solutions() {
	slow, large := verdict.TimeLimitExceeded, verdict.MemoryLimitExceeded
	labels := map[string]problems.Label{
		"main":                            pack.Failing("accepted"),
		"accepted":                        pack.Failing("accepted"),
		"rejected":                        pack.Failing("rejected", pack.Failures()...),
		"wrong-answer":                    pack.Failing("wrong_answer", pack.Wrong()...),
		"presentation-error":              pack.Failing("wrong_answer", pack.Wrong()...),
		"time-limit-exceeded":             pack.Failing("time_limit_exceeded", slow),
		"memory-limit-exceeded":           pack.Failing("memory_limit_exceeded", large),
		"time-limit-exceeded-or-accepted": pack.Tolerating(pack.Failing("slow_or_accepted"), slow),

		"time-limit-exceeded-or-memory-limit-exceeded": pack.Failing("slow_or_large", slow, large),
	}
	for _, s := range r.Solutions {
		file := r.root.Get(s.Source.Path)
		if label, ok := labels[s.Tag]; !ok {
			file.Warnf("is ignored: the tag %q promises no verdict", s.Tag)
		} else if file.Usable() {
			solution := file.Solution(r.root, label)
			solution.Language = cmp.Or(language(s.Source.Type), solution.Language)
			r.p.Solutions = append(r.p.Solutions, solution)
		}
	}
}
