package check_test

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"testing"
)

// The models split at Unicode's spaces and round nothing, so they speak only for this alphabet.
var modelled = regexp.MustCompile(`^[ \t\r\n!-\-/-~é]*$`)

func FuzzModesAgreeWithTheirModels(f *testing.F) {
	f.Add("1 2 \r\n\r\nA\té\n\n", "1 2\n\na é")
	f.Add("\n a\rb", " a\nb \n")
	all := models()
	f.Fuzz(func(t *testing.T, output, expected string) {
		if !modelled.MatchString(output + expected) {
			return
		}
		for setting, model := range all {
			got, err := comparison(t, setting).Check(t.Context(), attempt(output, expected))
			if want := slices.Equal(model(output), model(expected)); err != nil || (got.Credit == 1) != want {
				t.Errorf("%s gives %+v, %v", setting, got, err)
			}
		}
	})
}

func FuzzTheExpectedOutputIsAccepted(f *testing.F) {
	for _, seed := range []string{"1.50 -2e3\r\n", "\ufeff \n2.10.1\xff", "YES\n", "nan inf 1e999 0x10", "-0 007 5kg"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, setting := range []string{
			"default", "text_strict", "text_relaxed", "real_number", "stepik", "stepik_blocks", "lcmp", "wcmp", "fcmp",
			"kattis", "kattis float_tolerance 0 space_change_sensitive",
		} {
			if got, err := comparison(t, setting).Check(t.Context(), attempt(text, text)); err != nil || got.Credit != 1 {
				t.Errorf("%s gives %+v, %v", setting, got, err)
			}
		}
	})
}

func FuzzToleranceHoldsInAnyNotation(f *testing.F) {
	f.Add(1000.0, 1000.5, uint8(0))
	f.Add(-0.002, 1e-9, uint8(1))
	f.Add(1e308, -1e308, uint8(2))
	f.Fuzz(func(t *testing.T, got, want float64, notation uint8) {
		if math.IsNaN(got+want) || math.IsInf(got, 0) || math.IsInf(want, 0) {
			return
		}
		output, expected := strconv.FormatFloat(got, "efgE"[notation%4], -1, 64), strconv.FormatFloat(want, "efgE"[notation/4%4], -1, 64)
		near := math.Abs(got-want) <= 1e-3*max(1, math.Abs(want))
		for _, setting := range []string{"real_number", "kattis float_tolerance 1e-3"} {
			if j, err := comparison(t, setting).Check(t.Context(), attempt(output, expected)); err != nil || (j.Credit == 1) != near {
				t.Errorf("%s: %s against %s gives %+v, %v", setting, output, expected, j, err)
			}
		}
	})
}
