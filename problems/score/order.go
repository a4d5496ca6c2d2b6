package score

import (
	"fmt"
	"slices"
	"strings"
)

// A moment is the start or the end of a group. A group starts after its parent has started and all
// that it needs has ended; it ends after it has started and the groups inside it have ended.
type moment struct {
	group *node
	end   bool
}

// findCycle refuses groups that wait for each other, a group that needs one around or inside it included.
func findCycle(groups []*node) error {
	inside := map[*node][]*node{}
	for _, group := range groups {
		inside[group.parent] = append(inside[group.parent], group)
	}
	var path []string
	entered, settled := map[moment]int{}, map[moment]bool{}
	var visit func(m moment) error
	visit = func(m moment) error {
		if settled[m] || m.group.parent == nil {
			return nil
		}
		if since, ok := entered[m]; ok {
			names := append(slices.Compact(slices.Clone(path[since:])), m.group.Name)
			if len(names) > 2 {
				names = slices.Compact(names)
			}
			return fmt.Errorf("groups wait for each other in a cycle: %s", strings.Join(names, " → "))
		}
		entered[m], path = len(path), append(path, m.group.Name)
		first, others := moment{group: m.group.parent}, m.group.needs
		if m.end {
			first, others = moment{group: m.group}, inside[m.group]
		}
		err := visit(first)
		for i := 0; err == nil && i < len(others); i++ {
			err = visit(moment{others[i], true})
		}
		settled[m], path = true, path[:len(path)-1]
		return err
	}
	for _, group := range groups {
		if err := visit(moment{group, true}); err != nil {
			return err
		}
	}
	return nil
}

// runningOrder keeps the problem's order of tests, but for keeping a group together and after what it needs.
func runningOrder(root *node) []int {
	order := make([]int, 0, root.size)
	reached := map[moment]bool{}
	var reach func(m moment)
	reach = func(m moment) {
		if m.group == nil || reached[m] {
			return
		}
		reached[m] = true
		if !m.end {
			reach(moment{group: m.group.parent})
			for _, needed := range m.group.needs {
				reach(moment{needed, true})
			}
			return
		}
		reach(moment{group: m.group})
		for _, part := range m.group.parts {
			if part.isTest() {
				order = append(order, part.test)
			} else {
				reach(moment{part, true})
			}
		}
	}
	reach(moment{root, true})
	return order
}
