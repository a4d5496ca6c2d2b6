package unittest

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
)

var (
	classLine   = regexp.MustCompile(`^class\s+([\pL\pN_]+)\s*(?:\((.*?)\))?\s*:`)
	methodLine  = regexp.MustCompile(`^(?:async\s+)?def\s+(test[\pL\pN_]*)\s*\(`)
	importLine  = regexp.MustCompile(`^(?:from\s+([\pL\pN_]+)\s+import\b|import\s+(.+))`)
	skippedLine = regexp.MustCompile(`^@(?:unittest\.)?skip\s*(?:\(|$)`)
)

type class struct {
	name    string
	isCase  bool
	skipped bool
	methods []string
	runs    map[string]bool // false for a method under @skip
}

// Methods lists "Class.method" for every test of the top-level TestCase classes, in the order written,
// with those inherited from classes in the same source. Tests under a plain @skip are left out.
func Methods(source string) []string {
	var (
		classes []*class
		byName  = map[string]*class{}
		current *class
		indent  string // of the current class's body
		skip    bool
	)
	for _, line := range statements(source) {
		code := strings.TrimLeft(line, " \t")
		margin := line[:len(line)-len(code)]
		if margin == "" {
			current, indent = nil, ""
		} else if indent == "" {
			indent = margin
		}
		if strings.HasPrefix(code, "@") {
			skip = skip || skippedLine.MatchString(code)
			continue
		}
		if m := classLine.FindStringSubmatch(line); m != nil {
			current = derive(m[1], strings.Split(m[2], ","), byName)
			current.skipped = current.skipped || skip
			classes, byName[m[1]] = append(classes, current), current
		} else if m := methodLine.FindStringSubmatch(code); m != nil && current != nil && margin == indent {
			current.add(m[1], !skip)
		}
		skip = false
	}
	var methods []string
	for _, c := range classes {
		for _, method := range c.methods {
			if c.isCase && !c.skipped && c.runs[method] && byName[c.name] == c {
				methods = append(methods, c.name+"."+method)
			}
		}
	}
	return methods
}

func derive(name string, bases []string, known map[string]*class) *class {
	c := &class{name: name, runs: map[string]bool{}}
	for _, base := range bases {
		base = strings.TrimSpace(base)
		parent := known[base]
		if parent == nil {
			c.isCase = c.isCase || strings.HasSuffix(base, "TestCase")
			continue
		}
		c.isCase, c.skipped = c.isCase || parent.isCase, c.skipped || parent.skipped
		for _, method := range parent.methods {
			if _, inherited := c.runs[method]; !inherited {
				c.add(method, parent.runs[method])
			}
		}
	}
	return c
}

func (c *class) add(method string, runs bool) {
	if _, known := c.runs[method]; !known {
		c.methods = append(c.methods, method)
	}
	c.runs[method] = runs
}

// Imports lists the modules that source imports by a plain name, sorted.
func Imports(source string) []string {
	modules := map[string]bool{}
	for _, line := range statements(source) {
		if m := importLine.FindStringSubmatch(strings.TrimSpace(line)); m != nil {
			for item := range strings.SplitSeq(m[1]+m[2], ",") {
				name, _, _ := strings.Cut(strings.TrimSpace(item), " ")
				modules[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(modules))
}

// statements returns the logical lines of source, with comments and strings blanked.
func statements(source string) []string {
	var lines []string
	var pending strings.Builder
	depth := 0
	for _, r := range pack.BarePython(source) + "\n" {
		switch r {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if r == '\n' && depth <= 0 {
			if line := strings.TrimRight(pending.String(), " \t"); line != "" {
				lines = append(lines, line)
			}
			pending.Reset()
		} else if r != '\n' {
			pending.WriteRune(r)
		}
	}
	return lines
}
