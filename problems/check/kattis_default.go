package check

import (
	"bytes"
	"fmt"
	"strconv"
)

// kattisDefault is the default output validator of Kattis's package format.
func kattisDefault(flags []string) (Checker, error) {
	rule := wordRule{ignoreCase: true}
	t := tolerance{absolute: -1, relative: -1}
	for i := 0; i < len(flags); i++ {
		var sets []*float64
		switch flags[i] {
		case "case_sensitive":
			rule.ignoreCase = false
		case "space_change_sensitive":
			rule.sameSpace = true
		case "float_absolute_tolerance":
			sets = []*float64{&t.absolute}
		case "float_relative_tolerance":
			sets = []*float64{&t.relative}
		case "float_tolerance":
			sets = []*float64{&t.absolute, &t.relative}
		default:
			return nil, fmt.Errorf("the kattis comparison has no flag %q: it takes case_sensitive, space_change_sensitive, "+
				"float_tolerance, float_absolute_tolerance and float_relative_tolerance", flags[i])
		}
		if sets == nil {
			continue
		}
		value, ok := 0.0, false
		if i+1 < len(flags) {
			value, ok = parseCFloat([]byte(flags[i+1]))
		}
		if !ok {
			return nil, fmt.Errorf("the flag %s needs a number after it", flags[i])
		}
		for _, set := range sets {
			*set = value
		}
		i++
	}
	if t.absolute >= 0 || t.relative >= 0 {
		rule.note = t.note()
		rule.same = func(gotWord, wantWord []byte) bool {
			got, gotOK := parseCFloat(gotWord)
			want, wantOK := parseCFloat(wantWord)
			return gotOK && wantOK && t.within(got, want)
		}
	}
	return comparison{differ: rule.differ, raw: true}, nil
}

// parseCFloat reads a finite number as C's scanf does, hexadecimal ones included.
func parseCFloat(word []byte) (float64, bool) {
	digits := word[skipSign(word, 0):]
	if len(digits) < 2 || digits[0] != '0' || digits[1]|0x20 != 'x' {
		return parseDecimal(word)
	}
	text := string(word)
	if !bytes.ContainsAny(word, "pP") {
		text += "p0" // Go insists on the exponent
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && !bytes.ContainsRune(word, '_')
}
