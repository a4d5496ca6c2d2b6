package statement

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
)

// maxNesting bounds the work on hostile input; what lies deeper is dropped.
const maxNesting = 24

var (
	// typography maps TeX's ligatures to characters, and keeps other characters from meaning something in Markdown.
	typography = strings.NewReplacer("---", "—", "--", "–", "``", "“", "''", "”", "`", "‘", "<<", "«", ">>", "»", "~", "\u00a0",
		"*", `\*`, "_", `\_`, "<", `\<`, ">", `\>`, "[", `\[`, "#", `\#`)
	blankLines = regexp.MustCompile(`[ \t]*\n(?:[ \t]*\n)+`)
	escaped    = regexp.MustCompile(`\\([[:punct:]])`)
)

// TeX converts the TeX of problem statements. Formulas are kept as they are.
// Of a command that it does not know it keeps the text in braces.
type TeX struct {
	// Picture gives the address of a picture, or "" if there is none.
	Picture func(name string) string
	// Title is set from \problemname.
	Title string
	// Omitted names what a reader would have seen, and Markdown cannot show.
	Omitted []string

	macros map[string]macro
	room   int // bytes that macros may still add
	depth  int
	// literal is set within code, where ligatures do not apply.
	literal bool
}

// Markdown converts a statement or a part of one.
func (t *TeX) Markdown(tex string) string {
	t.room = max(t.room, 0) + maxGrowth*len(tex)
	return t.blocks(t.expand(tex, 0))
}

// WarnOmitted tells the author what the statement in source has lost.
func (t *TeX) WarnOmitted(source pack.Node) {
	for _, what := range t.Omitted {
		source.Warnf("has %s, which is left out of the statement", what)
	}
}

func (t *TeX) blocks(tex string) string {
	return strings.TrimSpace(blankLines.ReplaceAllString(t.convert(tex), "\n\n"))
}

func (t *TeX) convert(tex string) string {
	if t.depth >= maxNesting {
		return ""
	}
	t.depth++
	defer func() { t.depth-- }()

	var out strings.Builder
	for s := (&scanner{tex}); s.rest != ""; {
		switch {
		case s.take("\n"):
			out.WriteByte('\n')
			s.rest = strings.TrimLeft(s.rest, " \t") // indented Markdown would be code
		case s.take("%"):
			_, s.rest, _ = strings.Cut(s.rest, "\n")
			s.rest = strings.TrimLeft(s.rest, " \t")
		case s.take("$$"):
			out.WriteString(display(s.upTo("", "$$")))
		case s.take("$"):
			out.WriteString(formula(s.upTo("", "$")))
		case s.take("{"):
			out.WriteString(t.convert(s.upTo("{", "}")))
		case s.take("}"):
		case s.take(`\`):
			out.WriteString(t.command(s.name(), s))
		default:
			end := strings.IndexAny(s.rest, "\n%${}\\")
			if end < 0 {
				end = len(s.rest)
			}
			if t.literal {
				out.WriteString(strings.ReplaceAll(s.rest[:end], "~", " "))
			} else {
				out.WriteString(typography.Replace(s.rest[:end]))
			}
			s.rest = s.rest[end:]
		}
	}
	return out.String()
}

func (t *TeX) command(name string, s *scanner) string {
	if text, ok := symbols[name]; ok {
		return text
	}
	if mark, ok := accents[name]; ok {
		return norm.NFC.String(t.convert(s.argument()) + mark)
	}
	if count, ok := ignored[name]; ok {
		for range count {
			s.argument()
		}
		s.option()
		return ""
	}
	switch name {
	case "problemname":
		t.Title = escaped.ReplaceAllString(t.line(s.argument()), "$1")
	case "input", "include", "lstinputlisting", "verbatiminput":
		t.Omitted = append(t.Omitted, "the text of "+s.argument())
	case "section":
		return paragraph("## " + t.line(s.argument()))
	case "subsection", "subsubsection", "paragraph":
		return paragraph("### " + t.line(s.argument()))
	case "textbf":
		return wrap("**", t.convert(s.argument()))
	case "emph", "textit", "textsl", "underline":
		return wrap("*", t.convert(s.argument()))
	case "bf", "bfseries":
		return wrap("**", t.convert(strings.TrimSpace(s.upTo("{", "}"))))
	case "em", "it", "itshape":
		return wrap("*", t.convert(strings.TrimSpace(s.upTo("{", "}"))))
	case "texttt", "t":
		return t.code(s.argument())
	case "tt", "ttfamily":
		return t.code(s.upTo("{", "}"))
	case "verb":
		return codeSpan(s.verbatim())
	case "url":
		return "<" + s.argument() + ">"
	case "href":
		address := escaped.ReplaceAllString(s.argument(), "$1")
		return "[" + t.line(s.argument()) + "](<" + address + ">)"
	case "footnote":
		return " (" + t.line(s.argument()) + ")"
	case "caption":
		return paragraph(t.line(s.argument()))
	case "includegraphics":
		return t.picture(s.argument())
	case "illustration":
		s.argument()
		return t.picture(s.argument()) + paragraph(t.line(s.argument()))
	case "(":
		return formula(s.upTo("", `\)`))
	case "[":
		return display(s.upTo("", `\]`))
	case `\`, "newline":
		s.option()
		s.rest = strings.TrimLeft(s.rest, " \t")
		if !strings.HasPrefix(s.rest, "\n") {
			return "  \n"
		}
		return "  "
	case "begin":
		kind := s.argument()
		return t.environment(strings.TrimSuffix(kind, "*"), &scanner{s.upTo(`\begin{`+kind+"}", `\end{`+kind+"}")})
	case "$", "%", "&", "#", "_", "{", "}":
		return `\` + name
	}
	return ""
}

func (t *TeX) line(tex string) string { return strings.Join(strings.Fields(t.convert(tex)), " ") }

func (t *TeX) code(tex string) string {
	was := t.literal
	t.literal = true
	text := t.line(tex)
	t.literal = was
	if strings.Contains(strings.ReplaceAll(text, `\$`, ""), "$") {
		return text // a formula would not be drawn within code
	}
	return codeSpan(escaped.ReplaceAllString(text, "$1"))
}

func (t *TeX) picture(name string) string {
	switch address := t.Picture(strings.TrimSpace(name)); {
	case address == "":
		return ""
	case strings.HasSuffix(strings.ToLower(address), ".pdf"):
		return paragraph("[Figure](" + address + ")")
	default:
		return paragraph("![](" + address + ")")
	}
}

func codeSpan(text string) string {
	ticks := strings.Repeat("`", longestTicks(text)+1)
	if len(ticks) > 1 {
		return ticks + " " + text + " " + ticks
	}
	return wrap(ticks, text)
}

// wrap puts marks around text, within any spaces at its ends.
func wrap(mark, text string) string {
	core := strings.TrimSpace(text)
	if core == "" {
		return text
	}
	return strings.Replace(text, core, mark+core+mark, 1)
}

func formula(tex string) string { return wrap("$", strings.Join(strings.Fields(tex), " ")) }
func display(tex string) string {
	return paragraph("$$\n" + strings.Join(strings.Fields(tex), " ") + "\n$$")
}
func paragraph(text string) string { return "\n\n" + text + "\n\n" }
