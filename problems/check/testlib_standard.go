package check

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"strconv"
)

// testlibModes holds the equivalents of testlib's standard checkers. Its presentation errors are wrong answers here.
func testlibModes() map[string]comparison {
	single := func(r wordRule) wordRule {
		r.single = true
		return r
	}
	answers := wordRule{ignoreCase: true, valid: isYesOrNo, kind: "YES or NO"}
	rules := map[string]wordRule{
		"wcmp":   {},
		"lcmp":   {sameBreaks: func(got, want int) bool { return got == want }},
		"ncmp":   integers(64),
		"icmp":   single(integers(32)),
		"hcmp":   single(wordRule{valid: isInteger, kind: "an integer"}),
		"yesno":  single(answers),
		"nyesno": answers,
		"rcmp4":  reals(tolerance{1e-4, 1e-4}),
		"rcmp6":  reals(tolerance{1e-6, 1e-6}),
		"rcmp9":  reals(tolerance{1e-9, 1e-9}),
		"rncmp":  reals(tolerance{absolute: 1.5e-5}),
		"dcmp":   single(reals(tolerance{1e-6, 1e-6})),
		"acmp":   single(reals(tolerance{absolute: 1.5e-6})),
		"rcmp":   single(reals(tolerance{absolute: 1.5e-6})),
		// An integer has one spelling, so "Case 1: 7" is matched by the same words and no others.
		"caseicmp": {},
		"casencmp": {},
		"casewcmp": {},
	}
	modes := map[string]comparison{"fcmp": {differ: differExactly}, "uncmp": {differ: differUnordered}}
	for name, rule := range rules {
		modes[name] = comparison{differ: rule.differ}
	}
	return modes
}

func integers(bits int) wordRule {
	return wordRule{
		valid: func(word []byte) bool { return fitsInteger(word, bits) },
		kind:  "a " + strconv.Itoa(bits) + "-bit integer",
	}
}

func reals(t tolerance) wordRule {
	const slack = 1e-15 // testlib's allowance for its own rounding
	loose := tolerance{absolute: t.absolute + slack}
	if t.relative > 0 {
		loose.relative = t.relative + slack
	}
	return wordRule{
		valid: func(word []byte) bool {
			_, ok := parseDecimal(word)
			return ok
		},
		same: func(gotWord, wantWord []byte) bool {
			got, gotOK := parseDecimal(gotWord)
			want, wantOK := parseDecimal(wantWord)
			return gotOK && wantOK && loose.within(got, want)
		},
		kind: "a number",
		note: t.note(),
	}
}

// isInteger wants the one spelling that testlib takes: no plus, no leading zero and no "-0".
func isInteger(word []byte) bool {
	digits := bytes.TrimPrefix(word, []byte("-"))
	return len(digits) > 0 && skipDigits(digits, 0) == len(digits) && (digits[0] != '0' || len(word) == 1)
}

func fitsInteger(word []byte, bits int) bool {
	const alwaysFits = 9 // digits
	if ok := isInteger(word); !ok || len(word) <= alwaysFits {
		return ok
	}
	_, err := strconv.ParseInt(string(word), 10, bits)
	return err == nil
}

func isYesOrNo(word []byte) bool {
	return equalFoldASCII(word, []byte("yes")) || equalFoldASCII(word, []byte("no"))
}

// differUnordered is uncmp. Sums of hashes stand in for sorting, which would hold every number in memory;
// their seed is fresh and secret, so no output can be made to collide.
func differUnordered(got, want *scanner) (*difference, error) {
	seed := maphash.MakeSeed()
	expected, stray := sumIntegers(want, seed)
	if stray != nil {
		return nil, fmt.Errorf("the expected output has %s where its comparison needs a 64-bit integer", quote(nil, stray))
	}
	output, stray := sumIntegers(got, seed)
	var note string
	switch {
	case stray != nil:
		note = fmt.Sprintf("word %d: expected an integer, got %s", output.count+1, quote(nil, stray))
	case output.count != expected.count:
		note = fmt.Sprintf("expected %d numbers, got %d", expected.count, output.count)
	case output.sum != expected.sum:
		note = "the numbers are not the expected ones in any order"
	default:
		return nil, nil
	}
	return &difference{note: note, placeless: true}, nil
}

type multiset struct {
	count int
	sum   uint64
}

// sumIntegers stops at the first word that is no integer, and returns it.
func sumIntegers(s *scanner, seed maphash.Seed) (set multiset, stray []byte) {
	for !onlyLeft(whitespace(), s) {
		word := s.take(whitespace().inverse())
		if !fitsInteger(word, 64) {
			return set, word
		}
		set.count++
		set.sum += maphash.Bytes(seed, word)
	}
	return set, nil
}
