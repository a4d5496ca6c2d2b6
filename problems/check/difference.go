package check

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// How much a message quotes on each side of a difference.
const (
	quotedBefore = 30
	quotedAfter  = 50
)

// A difference is a place in each text. Comparing keeps only offsets, and a second pass finds the words for them.
type difference struct {
	got, want int64
	// within is the class of the bytes worth quoting around those places: a line's, or a word's.
	within class
	// midLine says that both places end a shared start of a line, so a text that stops there has something to quote.
	midLine bool
	// note ends the message.
	note string
	// placeless differences have only their note.
	placeless bool
}

// lineDifference is the difference at which both scanners stand.
func lineDifference(got, want *scanner) *difference {
	return &difference{got: got.offset(), want: want.offset(), within: lineBreaks().inverse()}
}

func (d *difference) explain(got, want *scanner) string {
	if d.placeless {
		return d.note
	}
	output, expected := excerptAt(got, d.got, d.within, d.midLine), excerptAt(want, d.want, d.within, d.midLine)
	place := fmt.Sprintf("line %d, column %d", output.line, output.column)
	switch {
	case output.ended && d.got == 0:
		return fmt.Sprintf("expected %s, but the output is empty", expected.quote)
	case d.within == whitespace():
	case output.ended:
		return fmt.Sprintf("line %d: expected %s, but the output ends", expected.line, expected.quote)
	case expected.ended:
		return fmt.Sprintf("%s: expected the output to end, got %s", place, output.quote)
	}
	return fmt.Sprintf("%s: expected %s, got %s%s", place, expected.quote, output.quote, d.note)
}

type excerpt struct {
	line, column int
	quote        string
	ended        bool // the text is over, and there is nothing to quote
}

func excerptAt(s *scanner, offset int64, within class, midLine bool) excerpt {
	e := excerpt{line: 1, column: 1}
	var before []byte
	s.seek(offset, func(passed []byte) {
		before = append(before, passed[max(0, len(passed)-quotedBefore-1):]...)
		before = before[max(0, len(before)-quotedBefore-1):]
		if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
			e.line, e.column = e.line+bytes.Count(passed, []byte{'\n'}), 1
			passed = passed[last+1:]
		}
		for _, b := range passed {
			if utf8.RuneStart(b) {
				e.column++
			}
		}
	})
	start := len(before)
	for start > 0 && within.has(before[start-1]) {
		start--
	}
	before = before[start:]
	if s.peek() != eof && !utf8.RuneStart(s.unread[0]) && len(before) > 0 {
		e.column-- // the texts part inside a character, which has been counted
	}
	e.ended = s.peek() == eof && (len(before) == 0 || !midLine)
	e.quote = quote(before, s.take(within))
	return e
}

// quote shows the end of before and the start of after, with invisible characters escaped.
func quote(before, after []byte) string {
	var opening, closing string
	if len(before) > quotedBefore {
		opening, before = "…", before[len(before)-quotedBefore:]
		for i := 1; i < utf8.UTFMax && !utf8.RuneStart(before[0]); i++ {
			before = before[1:]
		}
	}
	if len(after) > quotedAfter {
		end := quotedAfter
		for end > quotedAfter-utf8.UTFMax && !utf8.RuneStart(after[end]) {
			end--
		}
		closing, after = "…", after[:end]
	}
	return opening + strconv.Quote(string(before)+string(after)) + closing
}
