package script

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind int

const (
	end kind = iota
	number
	variable
	symbol // a keyword, a constant, an operator, or a stray character
)

type token struct {
	kind kind
	text string
	at   Position
}

func (t token) String() string {
	const most = 30
	switch {
	case t.kind == end:
		return "the end of the script"
	case len(t.text) > most:
		return strconv.Quote(t.text[:most]) + "…"
	}
	return strconv.Quote(t.text)
}

type lexer struct {
	rest string
	at   Position
}

func (l *lexer) next() token {
	l.skipSpace()
	t := token{kind: symbol, at: l.at}
	var size int
	switch {
	case l.rest == "":
		t.kind = end
	case l.rest[0] == '@' && span(l.rest[1:], isWordByte) > 0:
		t.kind, size = variable, 1+span(l.rest[1:], isWordByte)
	case isDigit(l.rest[0]):
		t.kind, size = number, span(l.rest, isDigit)
		if fraction, ok := strings.CutPrefix(l.rest[size:], "."); ok && span(fraction, isDigit) > 0 {
			size += 1 + span(fraction, isDigit)
		}
	case isWordByte(l.rest[0]):
		size = span(l.rest, isWordByte)
	case strings.IndexByte("=!<>", l.rest[0]) >= 0 && strings.HasPrefix(l.rest[1:], "="):
		size = 2
	default:
		_, size = utf8.DecodeRuneInString(l.rest)
	}
	t.text = l.rest[:size]
	l.advance(size)
	return t
}

// skipSpace passes whitespace, and comments from "#" to the end of the line.
func (l *lexer) skipSpace() {
	for {
		l.advance(len(l.rest) - len(strings.TrimLeftFunc(l.rest, unicode.IsSpace)))
		if !strings.HasPrefix(l.rest, "#") {
			return
		}
		l.advance(span(l.rest, func(b byte) bool { return b != '\n' }))
	}
}

func (l *lexer) advance(size int) {
	for _, r := range l.rest[:size] {
		l.at.Column++
		if r == '\n' {
			l.at = Position{Line: l.at.Line + 1, Column: 1}
		}
	}
	l.rest = l.rest[size:]
}

func span(text string, in func(byte) bool) int {
	n := 0
	for n < len(text) && in(text[n]) {
		n++
	}
	return n
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isWordByte(b byte) bool {
	return isDigit(b) || b == '_' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
}
