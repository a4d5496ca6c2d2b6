package grading

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
)

// scannedBytes is how much of a file or a test is searched for the names of files.
const scannedBytes = 128 << 10

var (
	pythonImport = regexp.MustCompile(`(?m)^[ \t]*(?:from[ \t]+([\pL\pN_]+)|import[ \t]+([\pL\pN_., \t]+))`)
	quotedName   = regexp.MustCompile("[\"'`](?:\\./)?([\\pL\\pN_][\\pL\\pN_ .-]*)[\"'`]")
	// withheld names the answers to tests, and the sign-in that a downloader keeps beside its tasks.
	withheld = regexp.MustCompile(`(?i)^(input\.txt|output\.txt|(input|expected)_\d+\.txt|\d+|.*\.(in|out|ans|clue|type)|secrets\.json)$`)
	// code names the files that may name others in turn.
	code = regexp.MustCompile(`(?i)\.(py|[cm]?js|h|hpp)$`)
)

// companions names the files beside a solution that it imports, includes or opens, and those that its tests name.
// A program sees no others, so grading a download shows it nothing else of the folder.
func companions(solution string, tests []problems.Test) []string {
	dir, self := filepath.Split(solution)
	entries, _ := os.ReadDir(filepath.Join(dir, ".")) // without them the program fails, and says what it lacks
	spare := map[string]bool{}
	for _, entry := range entries {
		if name := entry.Name(); entry.Type().IsRegular() && name != self && !withheld.MatchString(name) {
			spare[name] = true
		}
	}
	if len(spare) == 0 {
		return nil
	}
	taken := []string{self}
	take := func(name string) {
		if spare[name] {
			taken, spare[name] = append(taken, name), false
		}
	}
	for _, test := range tests {
		input, _ := test.Input.Head(scannedBytes)
		if line, _, _ := bytes.Cut(input, []byte("\n")); !code.Match(line) {
			take(string(line))
		}
		if test.Style != problems.Stdin {
			for _, m := range quotedName.FindAllSubmatch(input, -1) {
				take(string(m[1]))
			}
		}
	}
	for i := 0; i < len(taken); i++ {
		if i == 0 || code.MatchString(taken[i]) {
			content, _ := fileContent(filepath.Join(dir, taken[i]))
			text, _ := content.Head(scannedBytes)
			for _, name := range namedIn(text) {
				take(name)
			}
		}
	}
	return slices.Sorted(slices.Values(taken[1:]))
}

func namedIn(source []byte) []string {
	var names []string
	for _, m := range pythonImport.FindAllSubmatch(bytes.TrimPrefix(source, []byte("\uFEFF")), -1) {
		for module := range strings.SplitSeq(string(m[1])+string(m[2]), ",") {
			module, _, _ = strings.Cut(strings.TrimSpace(module), " ")
			names = append(names, module+".py")
		}
	}
	for _, m := range quotedName.FindAllSubmatch(source, -1) {
		names = append(names, string(m[1]))
		if bytes.HasPrefix(m[0][1:], []byte("./")) {
			names = append(names, string(m[1])+".js")
		}
	}
	return names
}
