package language

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

var (
	wordPattern        = regexp.MustCompile(`(?:[^\s"]|"[^"]*")+`)
	placeholderPattern = regexp.MustCompile(`\{[a-z_]+\}`)
	placeholders       = []string{"{src}", "{exe}", "{workdir}", "{class}", "{memory_mb}"}
)

// bindings are the values of a template's placeholders.
type bindings struct {
	sources  []string // the entry first
	class    string
	memoryMB int64
}

// expand splits a template into arguments and only then fills them in, so that no value can add one.
// A {src} that stands alone becomes every source; within an argument it is the entry.
func expand(template string, b bindings) []string {
	fill := strings.NewReplacer(
		"{src}", operand(b.sources[0]), "{exe}", "./"+executableName(), "{workdir}", ".",
		"{class}", b.class, "{memory_mb}", strconv.FormatInt(b.memoryMB, 10),
	)
	var args []string
	for _, word := range wordPattern.FindAllString(template, -1) {
		word = strings.ReplaceAll(word, `"`, "")
		if word == "{src}" {
			args = append(args, operands(b.sources)...)
		} else {
			args = append(args, fill.Replace(word))
		}
	}
	return args
}

func operands(names []string) []string {
	safe := make([]string, len(names))
	for i, name := range names {
		safe[i] = operand(name)
	}
	return safe
}

// operand keeps a file's name from being read as an option or a file of options.
func operand(name string) string {
	if strings.ContainsAny(name[:1], "-@+") {
		return "./" + name
	}
	return name
}

func executableName() string {
	if runtime.GOOS == "windows" {
		return "program.exe"
	}
	return "program"
}

func checkTemplate(template string) error {
	if strings.Count(template, `"`)%2 != 0 {
		return fmt.Errorf("command %q has a quote that is never closed", template)
	}
	for _, name := range placeholderPattern.FindAllString(template, -1) {
		if !slices.Contains(placeholders, name) {
			return fmt.Errorf("command %q has the unknown placeholder %s: use %s", template, name, strings.Join(placeholders, ", "))
		}
	}
	return nil
}
