package statement

import (
	"strings"
	"unicode/utf8"
)

// A scanner is the TeX that is still to be read. Whatever is left open runs to the end.
type scanner struct{ rest string }

func (s *scanner) take(prefix string) (ok bool) {
	s.rest, ok = strings.CutPrefix(s.rest, prefix)
	return ok
}

func (s *scanner) char() string {
	_, size := utf8.DecodeRuneInString(s.rest)
	char := s.rest[:size]
	s.rest = s.rest[size:]
	return char
}

// name reads what follows a backslash: letters with an optional star, or one other character.
func (s *scanner) name() string {
	end := len(s.rest) - len(strings.TrimLeftFunc(s.rest, isLetter))
	if end == 0 {
		return s.char()
	}
	name := s.rest[:end]
	s.rest = strings.TrimPrefix(s.rest[end:], "*")
	return name
}

func isLetter(r rune) bool { return 'a' <= r|' ' && r|' ' <= 'z' }

// verbatim reads the text of \verb, which ends with the character that opens it.
func (s *scanner) verbatim() (text string) {
	delimiter := s.char()
	text, s.rest, _ = strings.Cut(s.rest, delimiter)
	return text
}

// upTo reads as far as the closer that matches an opener already read. An empty opener means that nothing nests.
func (s *scanner) upTo(opener, closer string) string {
	for i, depth := 0, 0; i < len(s.rest); i++ {
		switch here := s.rest[i:]; {
		case strings.HasPrefix(here, closer) && depth == 0:
			inside := s.rest[:i]
			s.rest = here[len(closer):]
			return inside
		case strings.HasPrefix(here, closer):
			depth--
		case opener != "" && strings.HasPrefix(here, opener):
			depth++
		case here[0] == '\\':
			i++
		}
	}
	inside := s.rest
	s.rest = ""
	return inside
}

// argument skips any [option] and reads a {group} or a single character.
func (s *scanner) argument() string {
	s.option()
	if s.rest = strings.TrimLeft(s.rest, " \t\n"); s.take("{") {
		return s.upTo("{", "}")
	}
	if s.take(`\`) {
		return `\` + s.name()
	}
	return s.char()
}

func (s *scanner) option() string {
	if s.take("[") {
		return s.upTo("[", "]")
	}
	return ""
}

// split divides TeX at a separator, except within groups, formulas and environments.
func split(tex, separator string) []string {
	var parts []string
	s, start := scanner{tex}, 0
	for s.rest != "" {
		at := len(tex) - len(s.rest)
		switch {
		case !strings.HasPrefix(s.rest, `\itemsep`) && s.take(separator):
			parts, start = append(parts, tex[start:at]), at+len(separator)
		case s.take(`\begin{`):
			s.upTo(`\begin{`, `\end{`)
		case s.take("{"):
			s.upTo("{", "}")
		case s.take("$$"):
			s.upTo("", "$$")
		case s.take("$"):
			s.upTo("", "$")
		case s.take("%"):
			_, s.rest, _ = strings.Cut(s.rest, "\n")
		case s.char() == `\`:
			s.char()
		}
	}
	return append(parts, tex[start:])
}
