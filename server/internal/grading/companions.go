package grading

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/server/internal/lazy"
)

// scannedBytes is how much of a file or a test is searched for the names of files.
const scannedBytes = 128 << 10

var (
	pythonImport = lazy.Regexp(`(?m)^[ \t]*(?:from[ \t]+([\pL\pN_]+)|import[ \t]+([\pL\pN_., \t]+))`)
	quotedName   = lazy.Regexp("[\"'`](?:\\./)?([\\pL\\pN_][\\pL\\pN_ .-]*)[\"'`]")
	header       = regexp.MustCompile(`#\s*include\s*"([^"/]+)\.h(?:pp)?"`)
	javaType     = lazy.Regexp(`(\b(?:class|interface|enum|record)\s+)?\b(\p{Lu}[\pL\pN_]*)`)
	mainFunction = regexp.MustCompile(`\b(int|void)\s+main\s*\(`)
	// withheld names the answers to tests, and the sign-in that a downloader keeps beside its tasks.
	withheld = regexp.MustCompile(`(?i)^(input\.txt|output\.txt|(input|expected)_\d+\.txt|\d+|.*\.(in|out|ans|clue|type)|problem\.toml|secrets\.json)$`)
	// code names the files that may name others in turn.
	code = regexp.MustCompile(`(?i)\.(py|[cm]?js|h|hpp|c|cc|cpp|java)$`)
)

// companions names the files beside a solution that it imports, includes or opens, and those that its tests name.
// A program sees no others, so grading a download shows it nothing else of the folder.
func companions(solution string, tests []problems.Test) []string {
	n := neighboursIn(filepath.Dir(solution), filepath.Base(solution))
	n.takeFor(filepath.Base(solution))
	n.takeForTests(tests)
	return n.names()
}

// neighbours are the files of one folder that a program may be given.
type neighbours struct {
	dir   string
	spare map[string]bool
	taken []string
}

func neighboursIn(dir string, solutions ...string) *neighbours {
	n := &neighbours{dir: dir, spare: map[string]bool{}}
	entries, _ := os.ReadDir(dir) // without them the program fails, and says what it lacks
	for _, entry := range entries {
		if name := entry.Name(); entry.Type().IsRegular() && !slices.Contains(solutions, name) && !withheld.MatchString(name) {
			n.spare[name] = true
		}
	}
	return n
}

func (n *neighbours) names() []string { return slices.Sorted(slices.Values(n.taken)) }

func (n *neighbours) take(name string) {
	if !n.spare[name] {
		return
	}
	delete(n.spare, name)
	if n.taken = append(n.taken, name); code.MatchString(name) {
		n.takeFor(name)
	}
}

// takeFor takes what a source file needs.
func (n *neighbours) takeFor(source string) {
	if len(n.spare) == 0 {
		return
	}
	text := n.head(source)
	for _, name := range namedIn(text) {
		n.take(name)
	}
	for _, name := range linkedWith(source, text) {
		// One that is a program in itself is a rival, and would not link.
		if n.spare[name] && !mainFunction.Match(n.head(name)) {
			n.take(name)
		}
	}
}

func (n *neighbours) takeForTests(tests []problems.Test) {
	for i := 0; i < len(tests) && len(n.spare) > 0; i++ {
		input, _ := tests[i].Input.Head(scannedBytes)
		if line, _, _ := bytes.Cut(input, []byte("\n")); !code.Match(line) {
			n.take(string(line))
		}
		if tests[i].Style != problems.Stdin {
			for _, m := range quotedName().FindAllSubmatch(input, -1) {
				n.take(string(m[1]))
			}
		}
	}
}

func (n *neighbours) head(name string) []byte {
	content, _ := fileContent(filepath.Join(n.dir, name))
	text, _ := content.Head(scannedBytes)
	return text
}

func namedIn(source []byte) []string {
	var names []string
	for _, m := range pythonImport().FindAllSubmatch(bytes.TrimPrefix(source, []byte("\uFEFF")), -1) {
		for module := range strings.SplitSeq(string(m[1])+string(m[2]), ",") {
			module, _, _ = strings.Cut(strings.TrimSpace(module), " ")
			names = append(names, module+".py")
		}
	}
	for _, m := range quotedName().FindAllSubmatch(source, -1) {
		names = append(names, string(m[1]))
		if bytes.HasPrefix(m[0][1:], []byte("./")) {
			names = append(names, string(m[1])+".js")
		}
	}
	return names
}

// linkedWith names what would be compiled along with a source: the bodies of its headers, or the classes that it lacks.
func linkedWith(name string, source []byte) []string {
	var names []string
	if !strings.EqualFold(filepath.Ext(name), ".java") {
		for _, m := range header.FindAllSubmatch(source, -1) {
			names = append(names, string(m[1])+".c", string(m[1])+".cc", string(m[1])+".cpp")
		}
		return names
	}
	declared := map[string]bool{}
	for _, m := range javaType().FindAllSubmatch(source, -1) {
		file := string(m[2]) + ".java"
		names, declared[file] = append(names, file), declared[file] || m[1] != nil
	}
	return slices.DeleteFunc(names, func(file string) bool { return declared[file] })
}
