package hydro

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/score"
)

// inputName matches PREFIX[SUBTASK-]NUMBER with an input's extension.
var inputName = regexp.MustCompile(`(?i)^(.*?(?:(\d{0,9})[-_])?\d+)\.(in|in\.txt|txt)$`)

// pairByName finds the cases as Hydro does when none is listed.
func (r *reader) pairByName() {
	paired := map[pack.Node]bool{}
	for _, input := range r.data.Children() {
		output, id, ok := r.caseOf(input)
		if !ok {
			continue
		}
		paired[input], paired[output] = true, true
		c := testCase{Input: input.Name()}
		if output.Exists() {
			c.Output = output.Name()
		} else if r.p.Kind != problems.Interactive {
			pack.Pair{Input: input, Output: output}.NeedOutput()
		}
		kind := score.Min
		if id < 0 {
			id, kind = 1, score.Sum
		}
		i := slices.IndexFunc(r.Subtasks, func(s subtask) bool { return *s.ID == id })
		if i < 0 {
			i, r.Subtasks = len(r.Subtasks), append(r.Subtasks, subtask{ID: &id, Type: kind})
		}
		r.Subtasks[i].Cases = append(r.Subtasks[i].Cases, c)
	}
	for _, file := range r.data.Children() {
		if !pack.IsHalf(file) || paired[file] {
			continue
		}
		if input := r.data.Get(file.Stem() + ".in"); !input.Exists() {
			pack.Pair{Input: input, Output: file}.NeedInput()
		}
		file.Warnf("is ignored: Hydro takes only tests whose names start or end with a number")
	}
}

var (
	numberFirst = regexp.MustCompile(`(?i)^(\d+[-_].*)\.in$`)
	numberLast  = regexp.MustCompile(`(?i)^(\D*)\.in(\d+)$`)
)

// caseOf reports whether a file is an input, with its output and the subtask that its name gives, or -1.
func (r *reader) caseOf(file pack.Node) (output pack.Node, id int, ok bool) {
	name := file.Name()
	if m := numberLast.FindStringSubmatch(name); m != nil {
		stem := strings.ReplaceAll(strings.ToLower(m[1]), "input", "output")
		return r.data.Get(m[1]+".out"+m[2], m[1]+".ou"+m[2], stem+".out"+m[2]), -1, true
	}
	m := inputName.FindStringSubmatch(name)
	if m == nil {
		output = r.data.Get(file.Stem()+".out", file.Stem()+".ans")
		return output, -1, numberFirst.MatchString(name)
	}
	id, err := strconv.Atoi(m[2])
	if err != nil {
		id = -1
	}
	stem := strings.ToLower(m[1])
	candidates := []string{m[1] + ".out", m[1] + ".ans", m[1] + ".out.txt", m[1] + ".ans.txt"}
	if other := strings.ReplaceAll(stem, "input", "output"); other != stem {
		candidates = append([]string{other + ".txt", other + ".out"}, candidates...)
	}
	output = r.data.Get(candidates...)
	// Any text file may end in a number, so it is a test only if it has an output or is named as an input.
	return output, id, output.Exists() || !strings.EqualFold(m[3], "txt") || strings.Contains(stem, "input")
}
