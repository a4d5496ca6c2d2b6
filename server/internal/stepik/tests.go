package stepik

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// files holds contents by name.
type files map[string]string

// A pair is one test.
type pair struct {
	input, expected string
}

const (
	blockInputs  = "input.txt"
	blockOutputs = "output.txt"
)

var (
	testFile = regexp.MustCompile(`^(?:(\d{1,9})(?:\.clue)?|input\.txt|output\.txt)$`)
	// A block cannot start with a blank line, or hold what looks like a marker.
	unfitForBlock = regexp.MustCompile(`\A[\s\v\x85\pZ]*\n|(?m)^[\s\v\x85\pZ]*#\s*TEST_\d+:`)
	assignment    = regexp.MustCompile(`(?m)^[\pL_][\pL\pN_]*(?:\s*,\s*[\pL_][\pL\pN_]*)* = \S`)
	bareCall      = regexp.MustCompile(`(?m)^[\pL_][\pL\pN_.]*\(`)
)

// laidOut gives input.txt and output.txt, as they came or made of the numbered files.
func (g gathering) laidOut() files {
	if inputs, outputs := g.files[blockInputs], g.files[blockOutputs]; inputs != "" && outputs != "" {
		return files{blockInputs: inputs, blockOutputs: outputs}
	}
	var stems []string
	for name := range g.files {
		if stem := testFile.FindStringSubmatch(name)[1]; stem != "" {
			stems = append(stems, stem)
		}
	}
	slices.SortFunc(stems, func(a, b string) int { return strings.Compare(fmt.Sprintf("%9s", a), fmt.Sprintf("%9s", b)) })
	var pairs []pair
	var lackingClues []string
	for i, stem := range slices.Compact(stems) {
		if _, ok := g.files[stem+".clue"]; !ok {
			lackingClues = append(lackingClues, strconv.Itoa(i+1)+".clue")
		}
		pairs = append(pairs, pair{tidy(g.files[stem]), tidy(g.files[stem+".clue"])})
	}
	unfit := func(p pair) bool { return unfitForBlock.MatchString(p.input) || unfitForBlock.MatchString(p.expected) }
	if len(pairs) == 0 || len(lackingClues) > 0 || slices.ContainsFunc(pairs, unfit) {
		numbered := numberedFiles(pairs, false)
		for _, name := range lackingClues {
			delete(numbered, name) // grading then warns of the test, where an empty answer would fail every solution
		}
		return numbered
	}
	inputs, outputs := []string{"# INPUT DATA:\n"}, []string{"# OUTPUT DATA:\n"}
	for i, p := range pairs {
		inputs = append(inputs, fmt.Sprintf("# TEST_%d:\n%s\n", i+1, p.input))
		outputs = append(outputs, fmt.Sprintf("# TEST_%d:\n%s\n", i+1, p.expected))
	}
	return files{blockInputs: strings.Join(inputs, "\n"), blockOutputs: strings.Join(outputs, "\n")}
}

func tidy(text string) string {
	return strings.TrimRight(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\uFEFF")), "\n")
}

// numberedFiles gives N and N.clue, and N.type for an input that only names the arguments of a call.
func numberedFiles(pairs []pair, takesCalls bool) files {
	made := files{}
	for i, p := range pairs {
		name := strconv.Itoa(i + 1)
		made[name], made[name+".clue"] = tidy(p.input)+"\n", tidy(p.expected)+"\n"
		if takesCalls && assignment.MatchString(p.input) && !bareCall.MatchString(p.input) {
			made[name+".type"] = "function\n"
		}
	}
	return made
}
