package check

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
)

// The modes of comparison. Beside these, testlib's standard checkers go by their own names, such as "wcmp".
const (
	// Default is what the empty mode means in a problem that has no checker.
	Default      = "default"
	TextStrict   = "text_strict"
	TextRelaxed  = "text_relaxed"
	RealNumber   = "real_number"
	Kattis       = "kattis"
	Stepik       = "stepik"
	StepikBlocks = "stepik_blocks"
	// SPJ leaves the decision to the problem's checker.
	SPJ = "spj"
)

// plainModes holds the comparisons that take no settings.
func plainModes() map[string]comparison {
	modes := testlibModes()
	modes[Default] = comparison{differ: differByLine}
	modes[TextStrict] = comparison{differ: differStrictly}
	modes[TextRelaxed] = comparison{differ: wordRule{sameBreaks: bothOrNeither}.differ}
	modes[Stepik] = comparison{differ: differRounded}
	modes[StepikBlocks] = comparison{differ: differAsBlocks}
	return modes
}

// Modes lists the name of every mode, in alphabetical order.
func Modes() []string {
	names := slices.AppendSeq([]string{RealNumber, Kattis, SPJ}, maps.Keys(plainModes()))
	slices.Sort(names)
	return names
}

// Known reports whether mode is the name of a mode, or empty.
func Known(mode string) bool {
	return mode == "" || slices.Contains(Modes(), mode)
}

// Comparison returns the Checker for a mode that needs no program.
func Comparison(c problems.Compare) (Checker, error) {
	if c.Mode != RealNumber && (c.Absolute != nil || c.Relative != nil) {
		return nil, fmt.Errorf("a tolerance has no effect here: set the comparison to %s", RealNumber)
	}
	switch c.Mode {
	case "":
		return comparison{differ: differByLine}, nil
	case RealNumber:
		return realNumbers(c)
	case Kattis:
		return kattisDefault(c.Flags)
	case SPJ:
		return nil, errors.New("the comparison spj needs a checker: add one, or choose another comparison")
	}
	if mode, ok := plainModes()[c.Mode]; ok {
		return mode, nil
	}
	return nil, fmt.Errorf("unknown comparison %q: choose one of %s", c.Mode, strings.Join(Modes(), ", "))
}

// UsesProgram reports whether c leaves the decision to the problem's checker.
func UsesProgram(p *problems.Problem, c problems.Compare) bool {
	return p.Checker != nil && (c.Mode == "" || c.Mode == SPJ)
}
