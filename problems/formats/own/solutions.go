package own

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/suggest"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// statusFolders names the folder for each status. The status itself, in any case, does as well.
var statusFolders = map[verdict.Status]string{
	verdict.Accepted:            "accepted",
	verdict.Partial:             "partial",
	verdict.WrongAnswer:         "wrong_answer",
	verdict.TimeLimitExceeded:   "time_limit_exceeded",
	verdict.MemoryLimitExceeded: "memory_limit_exceeded",
	verdict.OutputLimitExceeded: "output_limit_exceeded",
	verdict.RuntimeError:        "runtime_error",
	verdict.CompileError:        "compile_error",
}

func builtinLabels() map[string]problems.Label {
	labels := map[string]problems.Label{}
	for status, name := range statusFolders {
		labels[name] = pack.Failing(name, status)
	}
	for _, label := range []problems.Label{
		pack.Failing("accepted"),
		pack.PartialScore("partial"),
		pack.Failing("wrong_answer", pack.Wrong()...),
		pack.Failing("rejected", pack.Failures()...),
	} {
		labels[label.Name] = label
	}
	return labels
}

// canonical returns the usual spelling of a verdict folder's name.
func canonical(name string) string {
	name = strings.ReplaceAll(strings.ToLower(name), "-", "_")
	aliases := map[string]string{"run_time_error": "runtime_error", "partially_accepted": "partial"}
	return cmp.Or(statusFolders[verdict.Status(strings.ToUpper(name))], aliases[name], name)
}

func (r *reader) solutions() {
	labels := builtinLabels()
	for _, name := range sortedKeys(r.m.Labels) {
		l, key := r.m.Labels[name], "labels."+name
		labels[name] = problems.Label{
			Name: name, PartialScore: l.PartialScore, Also: r.promises(key+".also", l.Also),
			Allowed: r.statuses(key+".allowed", l.Allowed), Required: r.statuses(key+".required", l.Required),
		}
	}
	for _, dir := range r.root.Get(solutionsDir).Children() {
		label, ok := labels[dir.Name()]
		if !ok {
			label, ok = labels[canonical(dir.Name())]
		}
		switch {
		case !dir.IsDir():
			dir.Warnf("is ignored: put it in a folder named for its verdict, such as %s/accepted/", solutionsDir)
		case !ok && HasManifest(r.root):
			dir.Failf("is not a verdict: %s", suggest.Advice(dir.Name(), sortedKeys(labels)))
		case !ok: // beside bare tests, these may be the students' folders
			dir.Warnf("is ignored: it is not named for a verdict, such as accepted")
			continue
		}
		for _, source := range dir.Children() {
			solution := source.Solution(r.root, label)
			if r.p.Kind == problems.SubmitAnswer {
				solution.Language = ""
			}
			r.p.Solutions = append(r.p.Solutions, solution)
		}
	}
}

func (r *reader) promises(key string, written []Promise) (promises []problems.Promise) {
	for i, p := range written {
		key := fmt.Sprint(key, ".", i)
		if p.Score != nil && (len(p.Score) != 2 || p.Score[0] > p.Score[1]) {
			r.failAt(key+".score", "give the least and the most, such as [10, 40]")
		}
		for _, name := range p.Within {
			part := problems.Promise{Within: []string{name}}
			if !slices.ContainsFunc(r.p.Tests, func(test problems.Test) bool { return part.Covers(test.Name) }) {
				r.failAt(key+".within", "%q is no test, nor a folder of tests", name)
			}
		}
		p.Allowed, p.Required = r.statuses(key+".allowed", p.Allowed), r.statuses(key+".required", p.Required)
		promises = append(promises, problems.Promise(p))
	}
	return promises
}

// examples reads VERDICT/TEST.out and VERDICT/TEST.NOTE.out.
func (r *reader) examples() {
	top, index := r.root.Get(examplesDir), r.index()
	for _, file := range top.Walk() {
		name := file.Rel(top)
		folder, rest, _ := strings.Cut(name, "/")
		var want verdict.Status
		for _, status := range append(pack.Wrong(), verdict.Accepted) {
			if statusFolders[status] == canonical(folder) {
				want = status
			}
		}
		if want == "" {
			file.Failf("is not under a verdict: move it to accepted/, partial/ or wrong_answer/")
		}
		test := pack.TrimExt(rest)
		if _, ok := index.byName[test]; !ok {
			test = pack.TrimExt(test)
		}
		if _, ok := index.byName[test]; !ok {
			file.Failf("answers no test: name it TEST%s or TEST.NOTE%[1]s, where TEST is a name such as sample/1", path.Ext(name))
		}
		r.p.Examples = append(r.p.Examples, problems.CheckerExample{Name: name, Test: test, Output: file.Data(), Want: want})
	}
}
