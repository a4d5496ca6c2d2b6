package glossary

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// maxLine bounds each line that the cards' patterns read.
const maxLine = 400

// A symptom is what a student can see of one failure, cut down to what tells its cause.
type symptom struct {
	status verdict.Status
	// class is the exception, with its module or package if it was printed with one.
	class string
	// complaint is a compiler's first error, without its place.
	complaint string
	// text is what the cards' patterns read: the error's line, and then the judge's message.
	text string
	// difference is the ID of the card for how a wrong output differs from the right one.
	difference string
}

var (
	compilerError = regexp.MustCompile(`(?m)(?:^\S[^\n]*?: (?:fatal )?error: |^error: )(.+)|(undefined reference to .+|multiple definition of .+)`)
	// thrown finds an exception where JavaScript, Java or a test's message names one.
	thrown = regexp.MustCompile(`(?m)^(?:Uncaught |Exception in thread "[^"]*" |Caused by: )?((?:[\w$]+\.)*(?:[\w$]*(?:Error|Exception)|StopIteration))(?: \[\w+\])?(?::.*)?$`)
	// raised finds the line after the last frame of a Python traceback, which may name any class.
	raised       = regexp.MustCompile(`(?m)^  File "[^\n]*\n(?: [^\n]*\n)*((?:[\w<>]+\.)*\w+)(:.*)?$`)
	terminated   = regexp.MustCompile(`terminate called after throwing an instance of '([^'<]+)`)
	curledQuotes = strings.NewReplacer("‘", "'", "’", "'", "\r", "")
)

// diagnose reads a compiler's output, or else a case.
func diagnose(c verdict.Case, compileOutput string) symptom {
	c = c.ForStudent()
	s := symptom{status: c.Status}
	switch c.Status {
	case verdict.CompileError:
		output := curledQuotes.Replace(compileOutput[:min(len(compileOutput), verdict.KeptBytes)])
		if s.class, s.text = pythonException(output); s.class != "" {
			break
		}
		if found := compilerError.FindStringSubmatch(output); found != nil {
			s.complaint = clip(cmp.Or(found[1], found[2]))
			s.text = s.complaint
		} else {
			s.class, s.text = exception(output)
		}
	case verdict.RuntimeError:
		stderr := curledQuotes.Replace(c.Stderr[max(len(c.Stderr)-verdict.KeptBytes, 0):])
		if s.class, s.text = exception(stderr); s.class == "" {
			s.class, s.text = exception(c.Message[:min(len(c.Message), verdict.KeptBytes)])
		}
		s.text = cmp.Or(s.text, lastLine(stderr)) + "\n" + clip(c.Message)
	case verdict.WrongAnswer:
		if !c.Truncated {
			s.difference = difference(c.Stdout, c.Expected)
		}
	default:
		s.text = clip(c.Message)
	}
	return s
}

// exception finds the one that ended a program, and gives its class and its line from the class on.
func exception(text string) (class, line string) {
	if class, line = pythonException(text); class != "" {
		return class, line
	}
	if found := terminated.FindStringSubmatch(text); found != nil {
		return clip(found[1]), clip(found[1] + ": " + lastLine(text))
	}
	all := thrown.FindAllStringSubmatchIndex(text, -1)
	if all == nil {
		return "", ""
	}
	at := all[len(all)-1]
	return clip(text[at[2]:at[3]]), clip(text[at[2]:at[1]])
}

func pythonException(text string) (class, line string) {
	all := raised.FindAllStringSubmatch(text, -1)
	if all == nil {
		return "", ""
	}
	last := all[len(all)-1]
	return clip(last[1]), clip(last[1] + last[2])
}

// shortClass is the class without its module or package.
func (s symptom) shortClass() string {
	return s.class[strings.LastIndexAny(s.class, ".:")+1:]
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return clip(text[strings.LastIndexByte(text, '\n')+1:])
}

func clip(line string) string {
	return strings.ToValidUTF8(line[:min(len(line), maxLine)], "")
}

// symptomOf is the one that a verdict is explained by.
func symptomOf(v verdict.Verdict) symptom {
	if v.Status == verdict.CompileError {
		return diagnose(verdict.Case{Status: v.Status}, v.CompileOutput)
	}
	c, _ := MostTelling(v.Cases)
	return diagnose(c, "")
}

// MostTelling is the first case that failed through the student's fault: a visible one, if there is any.
func MostTelling(cases []verdict.Case) (verdict.Case, bool) {
	for _, hidden := range []bool{false, true} {
		if i := slices.IndexFunc(cases, func(c verdict.Case) bool { return c.Hidden == hidden && kinds[c.Status] != "" }); i >= 0 {
			return cases[i], true
		}
	}
	return verdict.Case{}, false
}
