package check_test

import (
	"math"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/sandbox"
)

func TestValidate(t *testing.T) {
	type compare = problems.Compare
	files := []sandbox.File{{Name: "checker.py"}}
	for want, p := range map[string]problems.Problem{
		"":                                {Compare: compare{Mode: "spj"}, Checker: &problems.Program{Files: files}},
		`unknown comparison "txt"`:        {Compare: compare{Mode: "txt"}},
		"test 7: the comparison spj need": {Tests: []problems.Test{{Name: "7", Compare: &compare{Mode: "spj"}}}},
		"a tolerance has no effect":       {Compare: compare{Absolute: new(0.1)}},
		"the tolerance -1 is not":         {Compare: compare{Mode: "real_number", Absolute: new(-1.0)}},
		"the tolerance NaN is not":        {Compare: compare{Mode: "real_number", Relative: new(math.NaN())}},
		`has no flag "float_tol"`:         {Compare: compare{Mode: "kattis", Flags: []string{"float_tol", "1"}}},
		"float_tolerance needs a number":  {Compare: compare{Mode: "kattis", Flags: []string{"float_tolerance"}}},
		"flags have no effect":            {Compare: compare{Flags: []string{"case_sensitive"}}},
		"the checker has no source":       {Checker: &problems.Program{}},
		`unknown protocol "lemon"`:        {Checker: &problems.Program{Files: files, Protocol: "lemon"}},
		"needs an interactor":             {Kind: problems.Interactive},
		"is not interactive":              {Interactor: &problems.Program{Files: files, Protocol: problems.Kattis}},
		"the interactor needs a protocol": {Kind: problems.Interactive, Interactor: &problems.Program{Files: files}},
	} {
		if err := check.Validate(&p); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOneToleranceLeavesOutTheOther(t *testing.T) {
	checker, err := check.Comparison(problems.Compare{Mode: check.RealNumber, Absolute: new(1e-9)})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := checker.Check(t.Context(), attempt("1000.0001", "1000")); err != nil || got.Credit != 0 {
		t.Errorf("got %+v, %v", got, err)
	}
}
