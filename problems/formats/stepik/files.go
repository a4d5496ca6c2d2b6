package stepik

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
)

var (
	bareInput      = regexp.MustCompile(`^\d{1,9}$`)
	numberedInput  = regexp.MustCompile(`(?i)^input_(\d{1,9})\.txt$`)
	numberedOutput = regexp.MustCompile(`(?i)^expected_\d+\.txt$`)
)

func isExpected(file pack.Node) bool {
	return file.Ext() == ".clue" || numberedOutput.MatchString(file.Name())
}

func isTestFile(file pack.Node) bool {
	return isExpected(file) || bareInput.MatchString(file.Name()) || numberedInput.MatchString(file.Name())
}

// fileTests reads formats 1 and 2 together, in the order of their numbers.
// Where two claim a number, format 2 keeps it and the other takes the next that is free.
func fileTests(dir pack.Node) []problems.Test {
	type candidate struct {
		number int
		pack.Pair
	}
	var first, second []candidate
	for _, file := range dir.Children() {
		if m := numberedInput.FindStringSubmatch(file.Name()); m != nil && file.IsFile() {
			number, _ := strconv.Atoi(m[1])
			output := dir.Get("expected_"+m[1]+".txt", "expected_"+strconv.Itoa(number)+".txt")
			first = append(first, candidate{number, pack.Pair{Input: file, Output: output}})
		} else if bareInput.MatchString(file.Name()) && file.IsFile() {
			number, _ := strconv.Atoi(file.Name())
			second = append(second, candidate{number, pack.Pair{Input: file, Output: dir.Get(file.Name() + ".clue")}})
		}
	}

	var tests []problems.Test
	var clashing []candidate
	taken, paired := map[int]bool{}, map[pack.Node]bool{}
	add := func(c candidate) {
		c.Name, taken[c.number] = strconv.Itoa(c.number), true
		tests = append(tests, problems.Test{Name: c.Name, Input: c.Input.Encoded(), Expected: c.Output.Encoded()})
	}
	for _, c := range append(first, second...) {
		switch paired[c.Output] = true; {
		case !c.Output.Exists():
			c.Input.Warnf("is ignored: it has no expected output, which would be %s", c.Output.Name())
		case taken[c.number]:
			clashing = append(clashing, c)
		default:
			add(c)
		}
	}
	for _, c := range clashing {
		for taken[c.number] {
			c.number++
		}
		add(c)
	}
	slices.SortFunc(tests, func(a, b problems.Test) int { return pack.Natural(a.Name, b.Name) })

	for _, file := range dir.Children() {
		if isExpected(file) && !paired[file] {
			file.Warnf("is ignored: it has no input")
		}
	}
	if len(tests) == 0 && len(dir.Warnings()) > 0 {
		dir.Failf("has no whole test: %s", dir.Warnings()[0])
	}
	return tests
}
