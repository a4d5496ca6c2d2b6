package manual

import (
	"bytes"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/tryout-judge/tryout/server/internal/cli"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

// foreignFlags are those of other programs that a page names without the program.
var foreignFlags = map[string][]string{
	"install":     {"--privileged"},
	"judge0":      {"--release"},
	"performance": {"--only", "--work"},
	"security":    {"--privileged", "--security-opt"},
}

var (
	commandLine = regexp.MustCompile(`(?m)(?:^|[$&|] |<\(|\./|^\w+=\S+ )tryout((?: [^\s#&|)]+)+)`)
	commandName = regexp.MustCompile(`^[a-z][a-z-]*$`)
	flagName    = regexp.MustCompile(`(?:^| )(--[a-z][a-z0-9-]*[a-z0-9])\b(?:[ =]|$)`)
)

func TestNamedCommandsAndFlagsExist(t *testing.T) {
	t.Parallel()
	known := map[string][]string{}
	parser, err := cli.NewParser(t.Context())
	servertest.Check(t, err)
	everyFlag := learn(known, "", parser.Model.Node)
	for _, p := range readManual(t) {
		for _, code := range slices.Concat(p.spans, p.blocks) {
			for _, line := range commandLine.FindAllStringSubmatch(code, -1) {
				if word := unknownWord(known, strings.Fields(line[1])); word != "" {
					t.Errorf("%s has `tryout%s`, which takes no %s", p.name, line[1], word)
				}
			}
		}
		for _, span := range p.spans {
			if !flagName.MatchString(span) || !strings.HasPrefix(span, "--") {
				continue
			}
			for word := range strings.FieldsSeq(span) {
				flag := flagName.FindStringSubmatch(word)
				if flag == nil || slices.Contains(everyFlag, flag[1]) || slices.Contains(foreignFlags[p.name], flag[1]) {
					continue
				}
				if everyFlag = append(everyFlag, flag[1]); !respelt(t, flag[1]) {
					t.Errorf("%s names %s, which no command takes", p.name, flag[1])
				}
			}
		}
	}
}

// learn notes the flags and subcommands of a command and of all beneath it, and returns them all.
func learn(known map[string][]string, command string, node *kong.Node) (all []string) {
	for _, flag := range slices.Concat(node.AllFlags(true)...) {
		known[command] = append(known[command], "--"+flag.Name)
		if flag.Tag.Negatable != "" {
			known[command] = append(known[command], "--no-"+flag.Name)
		}
	}
	for _, child := range node.Children {
		known[command] = append(known[command], child.Name)
		all = append(all, learn(known, command+" "+child.Name, child)...)
	}
	return append(all, known[command]...)
}

// unknownWord is the first command or flag among args that does not exist, if there is one.
func unknownWord(known map[string][]string, args []string) string {
	command := ""
	for _, word := range args {
		flag := flagName.FindStringSubmatch(word)
		switch {
		case flag != nil && !slices.Contains(known[command], flag[1]):
			return word
		case known[command+" "+word] != nil:
			command += " " + word
		case commandName.MatchString(word) && slices.ContainsFunc(known[command], commandName.MatchString):
			return word
		}
	}
	return ""
}

// respelt reports whether a flag is one of stepik-grader's, which are taken but not offered.
func respelt(t *testing.T, flag string) bool {
	answer, _ := exec.CommandContext(t.Context(), "tryout", "--help", flag).CombinedOutput() // a refusal with a reason will do
	return !bytes.Contains(answer, []byte("unknown flag"))
}
