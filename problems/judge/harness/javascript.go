package harness

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/sandbox"
)

const jsName = `([\pL_$][\pL\pN_$]*)`

var (
	// jsFunction finds a function that is declared at the start of a line, with its name and parameters.
	jsFunction = regexp.MustCompile(`(?m)^(?:export\s+(?:default\s+)?)?(?:` +
		`(?:async\s+)?function\b\s*\*?\s*` + jsName + `\s*\(([^)]*)\)|` +
		`(?:const|let|var)\s+` + jsName + `\s*=\s*(?:async\s*)?(?:function\b[^(]*\(([^)]*)\)|\(([^)]*)\)\s*=>|` + jsName + `\s*=>))`)
	jsAssignment = regexp.MustCompile(`(?s)^(?:(?:const|let|var)\s+)?` + jsName + `\s*=([^=>].*)`)
	jsString     = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`)
	jsCall       = regexp.MustCompile(`(?:new\s+)?[\pL\pN_$]\s*\(`)
)

// javaScriptCall appends the test to the solution, which keeps its scope, its kind of module and its line numbers.
func (h *Harness) javaScriptCall(style problems.Style, test problems.Test) (Call, error) {
	entry := h.solution.Entry()
	source, err := entry.Content.ReadAll()
	if err != nil {
		return Call{}, err
	}
	input, err := test.Input.ReadAll()
	if err != nil {
		return Call{}, err
	}
	code := string(input)
	if style == problems.Arguments || (style == problems.Function && !jsCall.MatchString(jsString.ReplaceAllString(code, ""))) {
		code = javaScriptInvocation(string(source), h.function, code)
	}
	entry.Content = sandbox.Text(string(source) + "\n;{" + code + "\n}")
	return Call{Program: h.solution, Spec: sandbox.Spec{Files: []sandbox.File{entry}}}, nil
}

// javaScriptInvocation is code that calls the solution's function and prints what it returns.
func javaScriptInvocation(source, wanted, input string) string {
	name, parameters := findFunction(source, wanted)
	if name == "" {
		return `throw new ReferenceError("the solution defines no function to call")`
	}
	var names, values []string
	for _, statement := range statements(input) {
		if match := jsAssignment.FindStringSubmatch(statement); match != nil {
			names, statement = append(names, match[1]), match[2]
		}
		values = append(values, statement)
	}
	// A solution may add parameters of its own, such as memo = {}.
	if len(names) == len(values) && len(parameters) > 0 && (within(parameters, names) || within(names, parameters)) {
		var bound []string
		for _, parameter := range parameters {
			if i := slices.Index(names, parameter); i >= 0 {
				bound = append(bound, values[i])
			} else if !strings.HasPrefix(parameter, "...") {
				bound = append(bound, "undefined")
			}
		}
		values = bound
	}
	// Python's constants are known, so that one set of tests can serve both languages.
	return fmt.Sprintf("const True = true, False = false, None = null;"+
		"Promise.resolve(%s(%s\n)).then((result) => result === undefined || console.log(result))", name, strings.Join(values, "\n,"))
}

func within(some, all []string) bool {
	return !slices.ContainsFunc(some, func(name string) bool { return !slices.Contains(all, name) })
}

// findFunction returns the wanted function, under its own name or in camel case, or else the first public one.
func findFunction(source, wanted string) (name string, parameters []string) {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	name = wanted
	for _, match := range jsFunction.FindAllStringSubmatch(source, -1) {
		found := match[1] + match[3]
		if wanted == "" && strings.HasPrefix(found, "_") || wanted != "" && plain(found) != plain(wanted) {
			continue
		}
		name, parameters = found, nil
		for parameter := range strings.SplitSeq(match[2]+match[4]+match[5]+match[6], ",") {
			parameter, _, _ = strings.Cut(parameter, "=")
			if parameter = strings.TrimSpace(parameter); parameter != "" {
				parameters = append(parameters, parameter)
			}
		}
		if wanted == "" || found == wanted {
			break
		}
	}
	return name, parameters
}

// statements splits input at the line ends that lie outside brackets.
func statements(input string) []string {
	var found []string
	var start, end, depth int
	for line := range strings.Lines(input) {
		end += len(line)
		for _, r := range jsString.ReplaceAllString(line, "") {
			switch r {
			case '(', '[', '{':
				depth++
			case ')', ']', '}':
				depth--
			}
		}
		if depth > 0 && end < len(input) {
			continue
		}
		if statement := strings.TrimSuffix(strings.TrimSpace(input[start:end]), ";"); statement != "" {
			found = append(found, statement)
		}
		start = end
	}
	return found
}
