package check

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"github.com/tryout-judge/tryout/problems"
)

// IgnoreSuffix is the flag that makes real_number read "5kg" and "5m" as the same, as NoldOJ does.
const IgnoreSuffix = "ignore_suffix"

// defaultTolerance is real_number's, by both measures, when a problem gives neither.
const defaultTolerance = 1e-3

type tolerance struct{ absolute, relative float64 }

// within accepts a number that is close enough by either measure, as contest statements promise.
func (t tolerance) within(got, want float64) bool {
	diff := math.Abs(got - want)
	return diff <= t.absolute || diff <= t.relative*math.Abs(want)
}

func (t tolerance) note() string {
	switch {
	case t.relative <= 0:
		return fmt.Sprintf(" (numbers may be off by %g)", t.absolute)
	case t.absolute <= 0:
		return fmt.Sprintf(" (numbers may be off by a relative %g)", t.relative)
	}
	return fmt.Sprintf(" (numbers may be off by %g, or by a relative %g)", t.absolute, t.relative)
}

func realNumbers(c problems.Compare) (Checker, error) {
	t, err := toleranceOf(c)
	if err != nil {
		return nil, err
	}
	for _, flag := range c.Flags {
		if flag != IgnoreSuffix {
			return nil, fmt.Errorf("%s has no flag %q: its only flag is %s", RealNumber, flag, IgnoreSuffix)
		}
	}
	anySuffix := len(c.Flags) > 0
	same := func(gotWord, wantWord []byte) bool {
		got, gotSuffix, gotOK := cutDecimal(gotWord)
		want, wantSuffix, wantOK := cutDecimal(wantWord)
		if !gotOK || !wantOK || !anySuffix && !bytes.Equal(gotSuffix, wantSuffix) {
			return false
		}
		// Nothing is relatively close to zero, so there the relative tolerance counts as an absolute one.
		return t.within(got, want) || want == 0 && math.Abs(got) <= t.relative
	}
	return comparison{differ: wordRule{same: same, note: t.note()}.differ}, nil
}

// toleranceOf leaves out a measure that the problem does not give, lest its default loosen the one it does.
func toleranceOf(c problems.Compare) (tolerance, error) {
	if c.Absolute == nil && c.Relative == nil {
		return tolerance{defaultTolerance, defaultTolerance}, nil
	}
	var t tolerance
	if c.Absolute != nil {
		t.absolute = *c.Absolute
	}
	if c.Relative != nil {
		t.relative = *c.Relative
	}
	for _, value := range []float64{t.absolute, t.relative} {
		if !(value >= 0 && value <= 1e9) {
			return t, fmt.Errorf("the tolerance %g is not between 0 and 1e9", value)
		}
	}
	return t, nil
}

// cutDecimal reads the finite number, such as -1.5e3, that a word starts with.
func cutDecimal(word []byte) (value float64, suffix []byte, ok bool) {
	end := skipDigits(word, skipSign(word, 0))
	if end < len(word) && word[end] == '.' {
		end = skipDigits(word, end+1)
	}
	end = skipExponent(word, end)
	value, err := strconv.ParseFloat(string(word[:end]), 64)
	return value, word[end:], err == nil
}

// parseDecimal reads a word that is a finite number and nothing else.
func parseDecimal(word []byte) (float64, bool) {
	value, suffix, ok := cutDecimal(word)
	return value, ok && len(suffix) == 0
}

func skipSign(word []byte, i int) int {
	if i < len(word) && (word[i] == '-' || word[i] == '+') {
		return i + 1
	}
	return i
}

func skipExponent(word []byte, i int) int {
	if i < len(word) && word[i]|0x20 == 'e' {
		if digits := skipSign(word, i+1); skipDigits(word, digits) > digits {
			return skipDigits(word, digits)
		}
	}
	return i
}

func skipDigits(word []byte, i int) int {
	for i < len(word) && '0' <= word[i] && word[i] <= '9' {
		i++
	}
	return i
}
