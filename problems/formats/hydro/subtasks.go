package hydro

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/score"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

type subtask struct {
	ID     *int       `yaml:"id"`
	Score  float64    `yaml:"score"`
	Type   string     `yaml:"type"`
	If     []int      `yaml:"if"`
	Cases  []testCase `yaml:"cases"`
	Limits limits     `yaml:",inline"`
	Rest   pack.Rest  `yaml:",inline"`
}

type testCase struct {
	Input  string    `yaml:"input"`
	Output string    `yaml:"output"`
	Score  float64   `yaml:"score"`
	Limits limits    `yaml:",inline"`
	Rest   pack.Rest `yaml:",inline"`
}

func (r *reader) tests() {
	if len(r.Cases) > 0 {
		r.Subtasks = []subtask{{Type: score.Sum, Cases: r.Cases}}
	}
	for i, s := range r.Subtasks {
		r.file.WarnUnread(s.Rest, "")
		for _, c := range s.Cases {
			r.file.WarnUnread(c.Rest, "")
		}
		r.Subtasks[i].ID = cmp.Or(r.Subtasks[i].ID, new(i+1))
	}
	if !slices.ContainsFunc(r.Subtasks, func(s subtask) bool { return len(s.Cases) > 0 }) {
		r.pairByName()
	}
	if len(r.Subtasks) == 0 {
		r.data.Failf("has no tests: list them in config.yaml, or add files such as 1.in and 1.out")
	}
	slices.SortStableFunc(r.Subtasks, func(a, b subtask) int { return cmp.Compare(*a.ID, *b.ID) })

	// Hydro reports the status with the highest code.
	r.p.Scoring.Precedence = []verdict.Status{
		verdict.RuntimeError, verdict.OutputLimitExceeded, verdict.MemoryLimitExceeded, verdict.TimeLimitExceeded, verdict.WrongAnswer,
	}
	for i, points := range share(100, r.Subtasks, func(s subtask) float64 { return s.Score }) {
		r.subtask(r.Subtasks[i], points)
	}
}

func groupName(id int) string { return fmt.Sprint("subtask", id) }

func (r *reader) subtask(s subtask, points float64) {
	group := problems.Group{Name: groupName(*s.ID)}
	group.Precedence = r.p.Scoring.Precedence
	if len(s.Cases) == 0 {
		r.file.Failf("has no cases for subtask %d: list them, or remove it", *s.ID)
	}
	for _, id := range s.If {
		if slices.ContainsFunc(r.Subtasks, func(other subtask) bool { return *other.ID == id }) {
			group.Needs = append(group.Needs, groupName(id))
		} else {
			r.file.Warnf("makes subtask %d depend on subtask %d, which does not exist: Hydro ignores that too", *s.ID, id)
		}
	}
	worth := share(points, s.Cases, func(c testCase) float64 { return c.Score })
	switch group.Aggregate = cmp.Or(s.Type, score.Min); group.Aggregate {
	case score.Sum:
	case score.Min:
		group.StopOnFailure = true
		for i, c := range s.Cases {
			worth[i] = min(cmp.Or(c.Score, points), points)
		}
	case score.Max:
		group.Accept = problems.AcceptIfAny
		for i, c := range s.Cases {
			worth[i] = cmp.Or(c.Score, points)
		}
	default:
		r.file.Failf("has a subtask of the type %q, where min, max or sum belongs", s.Type)
	}

	prefix := group.Name + "/"
	if len(r.Subtasks) == 1 && s.Type == score.Sum {
		prefix, group.Name = "", ""
	} else {
		r.p.Groups = append(r.p.Groups, group)
	}
	taken := map[string]bool{}
	for i, c := range s.Cases {
		name := pack.TrimExt(path.Base(c.Input))
		if c.Input == "" || c.Input == nullFile || taken[pack.Fold(name)] {
			name = "case" + strconv.Itoa(i+1)
		}
		taken[pack.Fold(name)] = true
		r.p.Tests = append(r.p.Tests, problems.Test{
			Name: prefix + name, Group: group.Name, Input: r.half(c.Input), Expected: r.half(c.Output), Points: &worth[i],
			Limits: r.limits(limits{cmp.Or(c.Limits.Time, s.Limits.Time), cmp.Or(c.Limits.Memory, s.Limits.Memory)}),
		})
	}
}

const nullFile = "/dev/null"

func (r *reader) half(name string) *sandbox.Blob {
	if name == "" || name == nullFile {
		return nil
	}
	return r.data.Get(name).Data()
}

// share gives the parts without a score what the others leave of total, in whole points, the last taking the remainder.
func share[T any](total float64, parts []T, given func(T) float64) []float64 {
	points, open := make([]float64, len(parts)), 0.0
	for i, part := range parts {
		if points[i] = given(part); points[i] == 0 {
			open++
		}
		total -= points[i]
	}
	total = max(0, total)
	for i := range points {
		if points[i] == 0 {
			points[i] = math.Floor(total / open)
			total, open = total-points[i], open-1
		}
	}
	return points
}
