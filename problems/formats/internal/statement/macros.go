package statement

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
)

// maxGrowth is how many times its own size macros may add to a statement. They can call themselves.
const maxGrowth = 20

// A macro is a command that the statement defines.
type macro struct {
	body      string
	arguments int
	// fallback is the first argument's default, which makes that one optional.
	fallback *string
}

// gluedArgument finds where an argument's letters would lengthen the name of the command before it.
var gluedArgument = regexp.MustCompile(`(\\[a-zA-Z]+)#`)

// expand takes out the definitions of macros, and replaces their uses, in formulas too.
func (t *TeX) expand(tex string, depth int) string {
	var out strings.Builder
	for s, afterWord := (&scanner{tex}), false; s.rest != ""; {
		from, name := s.rest, ""
		switch {
		case s.take(`\begin{verbatim}`):
			s.upTo("", `\end{verbatim}`)
		case s.take(`\begin{lstlisting}`):
			s.upTo("", `\end{lstlisting}`)
		case s.take("%"):
			_, s.rest, _ = strings.Cut(s.rest, "\n")
		case s.char() == `\`:
			name = s.name()
		}
		if name == "verb" {
			s.verbatim()
		}
		if m, ok := t.macros[name]; ok {
			if afterWord {
				out.WriteByte(' ')
			}
			out.WriteString(t.call(m, s, depth))
		} else if !t.define(name, s) {
			out.WriteString(from[:len(from)-len(s.rest)])
		}
		afterWord = name != "" && isLetter(rune(name[0]))
	}
	return out.String()
}

// define reports whether the command is a definition, and then reads it.
func (t *TeX) define(command string, s *scanner) bool {
	var name string
	var m macro
	switch command {
	case "newcommand", "renewcommand", "providecommand":
		name = s.argument()
		m.arguments, _ = strconv.Atoi(s.option())
		if strings.HasPrefix(s.rest, "[") {
			m.fallback = new(s.option())
		}
		m.body = s.argument()
	case "def":
		name = s.argument()
		m.arguments = strings.Count(s.upTo("", "{"), "#")
		m.body = s.upTo("{", "}")
	case "DeclareMathOperator":
		name = s.argument()
		m.body = `\operatorname{` + s.argument() + "}"
	default:
		return false
	}
	m.arguments, m.body = min(m.arguments, 9), gluedArgument.ReplaceAllString(m.body, "$1 #")
	if name, ok := strings.CutPrefix(strings.TrimSpace(name), `\`); ok && name != "" {
		pack.Put(&t.macros, name, m)
	}
	return true
}

func (t *TeX) call(m macro, s *scanner, depth int) string {
	var replacements []string
	longest := 0
	for i := range m.arguments {
		var argument string
		switch {
		case i > 0 || m.fallback == nil:
			argument = s.argument()
		case strings.HasPrefix(s.rest, "["):
			argument = s.option()
		default:
			argument = *m.fallback
		}
		replacements, longest = append(replacements, fmt.Sprint("#", i+1), argument), max(longest, len(argument))
	}
	if t.room < 0 {
		return ""
	}
	if t.room -= 1 + len(m.body) + strings.Count(m.body, "#")*longest; t.room < 0 || depth == maxNesting {
		t.Omitted = append(t.Omitted, "a macro that grows too long")
		return ""
	}
	return t.expand(strings.NewReplacer(replacements...).Replace(m.body), depth+1)
}
