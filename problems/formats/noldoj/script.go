package noldoj

import (
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
)

var numbered = regexp.MustCompile(`(@(?:status|score|time|memory))([1-9]\d{0,8})\b`)

// renumberScripts turns the database ids in scripts into positions from 1.
// groupIDs gives the position of each group's id, where the package has them. No package has the tests' ids.
func renumberScripts(source pack.Node, p *problems.Problem, groupIDs map[int]int) {
	members := map[string][]int{}
	for i, test := range p.Tests {
		members[test.Group] = append(members[test.Group], i+1)
	}
	var groups []int
	for i := range p.Groups {
		g := &p.Groups[i]
		g.Script = renumber(g.Script, guessIDs(source, "group "+g.Name, g.Script, members[g.Name]))
		groups = append(groups, i+1)
	}
	positions := groupIDs
	if len(groups) == 0 {
		positions = guessIDs(source, "the problem", p.Scoring.Script, members[""])
	} else if groupIDs == nil {
		positions = guessIDs(source, "the problem", p.Scoring.Script, groups)
	} else {
		for _, id := range idsIn(p.Scoring.Script) {
			if positions[id] == 0 {
				source.Failf(": the problem's script reads group %d, which does not exist: correct the number", id)
			}
		}
	}
	p.Scoring.Script = renumber(p.Scoring.Script, positions)
}

// guessIDs maps a script's ids to the positions of its parts. Ids grow in the order that parts were stored,
// which settles it if the script reads as many as there are.
func guessIDs(source pack.Node, owner, script string, parts []int) map[int]int {
	ids := idsIn(script)
	if !slices.ContainsFunc(ids, func(id int) bool { _, ok := slices.BinarySearch(parts, id); return !ok }) {
		return nil
	}
	if len(ids) != len(parts) {
		source.Failf(": the script of %s reads the ids %v of NoldOJ's database, which the package does not record: "+
			"change them to the positions of its parts, which are %v", owner, ids, parts)
		return nil
	}
	source.Warnf(": the ids %v in the script of %s are taken to mean its parts in order", ids, owner)
	positions := map[int]int{}
	for i, id := range ids {
		positions[id] = parts[i]
	}
	return positions
}

func idsIn(script string) []int {
	ids := map[int]bool{}
	for _, m := range numbered.FindAllStringSubmatch(script, -1) {
		id, _ := strconv.Atoi(m[2])
		ids[id] = true
	}
	return slices.Sorted(maps.Keys(ids))
}

func renumber(script string, positions map[int]int) string {
	return numbered.ReplaceAllStringFunc(script, func(variable string) string {
		m := numbered.FindStringSubmatch(variable)
		if id, _ := strconv.Atoi(m[2]); positions[id] != 0 {
			return m[1] + strconv.Itoa(positions[id])
		}
		return variable
	})
}
