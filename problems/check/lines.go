package check

// differByLine ignores blanks at the ends of lines, and empty lines at the end.
func differByLine(got, want *scanner) (*difference, error) {
	for {
		skipCommon(got, want)
		if found, over := finishLine(got, want); over {
			return found, nil
		}
	}
}

// finishLine goes on from where two lines part, which is harmless if only blanks are left of both.
// The end of a text stands for any number of empty lines.
func finishLine(got, want *scanner) (found *difference, over bool) {
	gotAt, wantAt := got.offset(), want.offset()
	if !endLine(got) || !endLine(want) {
		return &difference{got: gotAt, want: wantAt, within: lineBreaks().inverse(), midLine: true}, true
	}
	if got.peek() != eof && want.peek() != eof {
		return nil, false
	}
	got.skip(whitespace())
	want.skip(whitespace())
	if got.peek() == eof && want.peek() == eof {
		return nil, true
	}
	return lineDifference(got, want), true
}

// endLine passes the rest of a line if it is blank.
func endLine(s *scanner) bool {
	s.skip(blanks())
	return s.accept('\n') || s.peek() == eof
}

// differStrictly ignores only whitespace at the very end.
func differStrictly(got, want *scanner) (*difference, error) {
	skipCommon(got, want)
	found := firstDifference(got, want)
	if onlyLeft(whitespace(), got) && onlyLeft(whitespace(), want) {
		return nil, nil
	}
	return found, nil
}

// differExactly is testlib's fcmp: every line of the expected output must be matched, blanks included,
// and only whitespace may follow them.
func differExactly(got, want *scanner) (*difference, error) {
	last := skipCommon(got, want)
	found := firstDifference(got, want)
	var same bool
	switch {
	case got.peek() == eof:
		same = onlyLeft(lineBreaks(), want)
	case last == eof || last == '\n':
		want.accept('\n') // fcmp does not count a last line that is empty
		same = want.peek() == eof && onlyLeft(whitespace(), got)
	default:
		same = want.peek() == eof && got.accept('\n') && onlyLeft(whitespace(), got)
	}
	if same {
		return nil, nil
	}
	return found, nil
}

// firstDifference is where two texts part, or the next line if one just has more lines than the other.
func firstDifference(got, want *scanner) *difference {
	found := lineDifference(got, want)
	switch {
	case got.peek() == eof && want.peek() == '\n':
		found.want++
	case want.peek() == eof && got.peek() == '\n':
		found.got++
	default:
		found.midLine = true
	}
	return found
}

func onlyLeft(c class, s *scanner) bool {
	s.skip(c)
	return s.peek() == eof
}
