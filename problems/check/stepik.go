package check

import (
	"bytes"
	"strconv"
)

// differRounded is stepik-grader's comparison: by line, with decimal fractions rounded to nine places.
func differRounded(got, want *scanner) (*difference, error) {
	starts, numeric := classOf("-0123456789"), classOf("+-.0123456789eE")
	for {
		leapCommon(got, want, numeric)
		skipCommonOf(starts.inverse(), got, want)
		if !got.at(starts) || !want.at(starts) {
			if found, over := finishLine(got, want); over {
				return found, nil
			}
			continue
		}
		gotAt, wantAt := got.offset(), want.offset()
		gotRun, wantRun := got.take(numeric), want.take(numeric)
		if !bytes.Equal(gotRun, wantRun) && !sameRounded(gotRun, wantRun) {
			return &difference{got: gotAt, want: wantAt, within: lineBreaks().inverse()}, nil
		}
	}
}

// differAsBlocks is differRounded for a format that cannot express blank lines at the start.
func differAsBlocks(got, want *scanner) (*difference, error) {
	skipBlankLines(got)
	skipBlankLines(want)
	return differRounded(got, want)
}

func skipBlankLines(s *scanner) {
	for {
		start := s.offset()
		if s.skip(blanks()); s.accept('\n') {
			continue
		}
		if s.offset() > start {
			s.seek(start, func([]byte) {}) // the first line keeps its indentation
		}
		return
	}
}

// sameRounded compares two runs of the characters that numbers are made of.
func sameRounded(got, want []byte) bool {
	for len(got) > 0 && len(want) > 0 {
		gotPiece, gotFraction := cutPiece(got)
		wantPiece, wantFraction := cutPiece(want)
		if !bytes.Equal(gotPiece, wantPiece) && (!gotFraction || !wantFraction || !sameFraction(gotPiece, wantPiece)) {
			return false
		}
		got, want = got[len(gotPiece):], want[len(wantPiece):]
	}
	return len(got) == len(want)
}

// cutPiece gives the start of a run: a fraction such as -1.5e3, an integer, a dotted run such as 2.10.1, or one byte.
func cutPiece(run []byte) (piece []byte, fraction bool) {
	start := len(run) - len(bytes.TrimPrefix(run, []byte("-")))
	end, dots := skipDigits(run, start), 0
	if end == start {
		return run[:1], false
	}
	for end < len(run) && run[end] == '.' && skipDigits(run, end+1) > end+1 {
		end, dots = skipDigits(run, end+1), dots+1
	}
	if dots != 1 {
		return run[:end], false
	}
	return run[:skipExponent(run, end)], true
}

func sameFraction(gotText, wantText []byte) bool {
	got, gotPlaces, gotOK := roundFraction(gotText)
	want, wantPlaces, wantOK := roundFraction(wantText)
	// A task that shows 7.50 asks for two places, so 7.5 does not answer it.
	return gotOK && wantOK && got == want && gotPlaces >= wantPlaces
}

// roundFraction refuses a number that a double cannot hold, which must then match exactly.
func roundFraction(text []byte) (rounded string, places int, ok bool) {
	const keptPlaces, doubleDigits = 9, 17
	dot := bytes.IndexByte(text, '.')
	end := skipDigits(text, dot+1)
	significant := bytes.TrimLeft(text[:end], "-0.")
	value, ok := parseDecimal(text)
	ok = ok && len(significant)-bytes.Count(significant, []byte(".")) <= doubleDigits
	return strconv.FormatFloat(value, 'f', keptPlaces, 64), end - dot - 1, ok
}
