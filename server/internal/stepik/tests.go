package stepik

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/lazy"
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
	testFile   = regexp.MustCompile(`^(?:(\d{1,9})(?:\.clue)?|input\.txt|output\.txt)$`)
	blankStart = lazy.Regexp(`^[\s\v\x85\pZ]*\n`)
	markerLine = lazy.Regexp(`(?m)^[\s\v\x85\pZ]*#\s*TEST_\d+:`)
	assignment = lazy.Regexp(`(?m)^[\pL_][\pL\pN_]*(?:\s*,\s*[\pL_][\pL\pN_]*)* = \S`)
	bareCall   = lazy.Regexp(`(?m)^[\pL_][\pL\pN_.]*\(`)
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
	unfit := func(p pair) bool { return unfitForBlock(p.input) || unfitForBlock(p.expected) }
	if len(pairs) == 0 || len(lackingClues) > 0 || slices.ContainsFunc(pairs, unfit) {
		numbered := numberedFiles(pairs, false)
		for _, name := range lackingClues {
			delete(numbered, name) // grading then warns of the test, where an empty answer would fail every solution
		}
		return numbered
	}
	inputs, outputs := []string{"# INPUT DATA:\n"}, []string{"# OUTPUT DATA:\n"}
	for i, p := range pairs {
		marker := fmt.Sprintf("\n# TEST_%d:\n", i+1)
		inputs, outputs = append(inputs, marker, p.input, "\n"), append(outputs, marker, p.expected, "\n")
	}
	return files{blockInputs: strings.Join(inputs, ""), blockOutputs: strings.Join(outputs, "")}
}

// unfitForBlock reports whether text starts with a blank line, or holds what looks like a marker.
func unfitForBlock(text string) bool {
	return blankStart().MatchString(text) || strings.Contains(text, "TEST_") && markerLine().MatchString(text)
}

func tidy(text string) string {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	return strings.TrimRight(strings.ReplaceAll(text, "\r", "\n"), "\n")
}

// numberedFiles gives N and N.clue, and N.type for an input that only names the arguments of a call.
func numberedFiles(pairs []pair, takesCalls bool) files {
	made := files{}
	for i, p := range pairs {
		name := strconv.Itoa(i + 1)
		made[name], made[name+".clue"] = tidy(p.input)+"\n", tidy(p.expected)+"\n"
		if takesCalls && assignment().MatchString(p.input) && !bareCall().MatchString(p.input) {
			made[name+".type"] = "function\n"
		}
	}
	return made
}
