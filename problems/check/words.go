package check

import (
	"bytes"
	"fmt"
)

// A wordRule compares two texts word by word. Its zero value wants the same words, however they are spaced.
type wordRule struct {
	// same accepts two words that are not identical.
	same func(got, want []byte) bool
	// note says what same forgives, for a message.
	note string
	// valid, when set, is what every expected word must be, which kind puts in words.
	valid func(word []byte) bool
	kind  string
	// ignoreCase holds for ASCII letters.
	ignoreCase bool
	// sameBreaks, when set, judges the numbers of line breaks before two words.
	sameBreaks func(got, want int) bool
	// sameSpace wants identical whitespace everywhere.
	sameSpace bool
	// single reads only the first expected word.
	single bool
}

func (r wordRule) differ(got, want *scanner) (*difference, error) {
	for first := true; ; first = false {
		if r.single && !first {
			want.unread, want.drained = nil, true
		}
		if r.valid == nil {
			leapCommon(got, want, whitespace().inverse(), whitespace())
		}
		if found := r.differInSpace(got, want); found != nil {
			return found, nil
		}
		if got.peek() == eof && want.peek() == eof {
			return nil, nil
		}
		if found, err := r.differInWord(got, want); found != nil || err != nil {
			return found, err
		}
	}
}

func (r *wordRule) differInSpace(got, want *scanner) *difference {
	if r.sameSpace {
		skipCommonOf(whitespace(), got, want)
		if !got.at(whitespace()) && !want.at(whitespace()) {
			return nil
		}
		return &difference{got: got.offset(), want: want.offset(), within: whitespace(), note: " (whitespace must match)"}
	}
	gotAt, wantAt := got.offset(), want.offset()
	gotBreaks, wantBreaks := got.skip(whitespace()), want.skip(whitespace())
	if r.sameBreaks == nil || got.peek() == eof || want.peek() == eof || r.sameBreaks(gotBreaks, wantBreaks) {
		return nil
	}
	return &difference{got: gotAt, want: wantAt, within: lineBreaks().inverse(), note: " (line breaks must match)"}
}

// differInWord compares one word. A word too long to hold comes in pieces, and is compared as text.
func (r *wordRule) differInWord(got, want *scanner) (*difference, error) {
	letters := whitespace().inverse()
	for whole := true; ; whole = false {
		gotAt, wantAt := got.offset(), want.offset()
		gotWord, wantWord := got.take(letters), want.take(letters)
		if whole && r.valid != nil && len(wantWord) > 0 && !r.valid(wantWord) {
			return nil, fmt.Errorf("the expected output has %s where its comparison needs %s", quote(nil, wantWord), r.kind)
		}
		last := len(gotWord) < maxWord && len(wantWord) < maxWord
		same := bytes.Equal(gotWord, wantWord) || r.ignoreCase && equalFoldASCII(gotWord, wantWord) ||
			whole && last && r.same != nil && r.same(gotWord, wantWord)
		if !same {
			shared := int64(commonPrefix(gotWord, wantWord))
			if shared < quotedBefore && whole {
				shared = 0 // a short word is pointed at by its start
			}
			return &difference{got: gotAt + shared, want: wantAt + shared, within: letters, midLine: shared > 0, note: r.note}, nil
		}
		if last {
			return nil, nil
		}
	}
}

func equalFoldASCII(a, b []byte) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		lower := a[i] | 0x20
		if a[i] != b[i] && (lower != b[i]|0x20 || lower < 'a' || lower > 'z') {
			return false
		}
	}
	return true
}

func bothOrNeither(got, want int) bool { return (got > 0) == (want > 0) }
