package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// graderFlags are those of stepik-grader's flags that are spelt otherwise here, and whether each takes a value.
var graderFlags = map[string]bool{
	"--mode": true, "--file": true, "--dir": true, "--repeats": true, "--number": true, "--lang": true, "--sandbox": false,
	"--serve": false, "--port": true, "--root": true,
	"--stats-summary": false, "--insights": false, "--export-progress": true, "--clear-cache": false, "--purge-history": false,
	"--diagnostic": false, "--ai-hints": false, "--revoke-ai-consent": false,
}

// absentFlags are the rest, each with what to know instead.
var absentFlags = map[string]string{
	"--init-vscode":         "make a task that runs `tryout grade ${file}`",
	"--import-reference":    "put the solutions beside yours, and run `tryout bench`",
	"--import-top":          "put the solutions beside yours, and run `tryout bench`",
	"--no-root-confinement": "the server reads only the folder of --problems",
}

// respell turns a command line of stepik-grader's into ours, and leaves any other as it is.
// Its flags may stand alone, or follow grade or bench.
func respell(args []string) ([]string, error) {
	at := 0
	if args[0] == "--config" {
		at = 2
	} else if strings.HasPrefix(args[0], "--config=") {
		at = 1
	}
	command, rest := "", args
	if at < len(args) && !strings.HasPrefix(args[at], "-") {
		if command, rest = args[at], slices.Concat(args[:at], args[at+1:]); command != "grade" && command != "bench" {
			return args, nil
		}
	}
	given, rest, err := takeGraderFlags(rest)
	if err != nil || len(given) == 0 {
		return args, err
	}
	var paths []string
	if end := slices.Index(rest, "--"); end >= 0 {
		rest, paths = rest[:end], rest[end+1:]
	}
	line, err := given.command(command, rest)
	if len(paths) > 0 && !slices.Contains(line, "--") {
		line = append(line, "--")
	}
	return append(line, paths...), err
}

// A graderLine holds the graderFlags that were given, with their values.
type graderLine map[string]string

func takeGraderFlags(args []string) (given graderLine, rest []string, err error) {
	given = graderLine{}
	for i := 0; i < len(args); i++ {
		name, value, joined := strings.Cut(args[i], "=")
		valued, known := graderFlags[name]
		switch {
		case args[i] == "--":
			return given, append(rest, args[i:]...), nil
		case absentFlags[name] != "":
			return nil, nil, fmt.Errorf("%s is not supported: %s", name, absentFlags[name])
		case !known:
			rest = append(rest, args[i])
		case valued && !joined && i+1 == len(args):
			return nil, nil, fmt.Errorf("%s needs a value", name)
		case valued && !joined:
			i++
			given[name] = args[i]
		default:
			given[name] = value
		}
	}
	return given, rest, nil
}

func (g graderLine) has(name string) bool {
	_, ok := g[name]
	return ok
}

// kept passes on a flag that is spelt the same here, if it was given.
func (g graderLine) kept(name string) []string {
	if !g.has(name) {
		return nil
	}
	return []string{strings.TrimSuffix(name+"="+g[name], "=")}
}

func (g graderLine) command(command string, rest []string) ([]string, error) {
	// stepik-grader takes these with any action, and ignores them where they mean nothing.
	notGrading := []string{"--verbose", "--quiet", "--cache", "--no-cache", "--lint", "--no-lint"}
	other := without(rest, append(notGrading, "--stats", "--no-stats", "--history", "--no-history"))
	switch {
	case g.has("--stats-summary"):
		return append([]string{"stats"}, other...), nil
	case g.has("--export-progress") || g.has("--insights"):
		return slices.Concat([]string{"insights", "--export=" + g["--export-progress"]}, g.kept("--lang"), other), nil
	case g.has("--clear-cache"):
		return append([]string{"clear", "cache"}, other...), nil
	case g.has("--revoke-ai-consent"):
		return append([]string{"clear", "consent"}, other...), nil
	case g.has("--purge-history"):
		return slices.Concat([]string{"clear", "history"}, without([]string{g["--purge-history"]}, []string{""}), other), nil
	case g.has("--serve"):
		address := "--addr=127.0.0.1:" + cmp.Or(g["--port"], "8000")
		return slices.Concat([]string{"serve", address, "--problems=" + cmp.Or(g["--root"], "."), "--show-tests"}, g.kept("--ai-hints"), other), nil
	case g.has("--diagnostic") && len(g) == 1 && command == "":
		return append([]string{"doctor"}, other...), nil
	}

	path := cmp.Or(g["--dir"], g["--file"])
	switch mode := g["--mode"]; mode {
	case "":
		command = cmp.Or(command, "grade")
	case "1":
		command, path = "grade", cmp.Or(g["--file"], path)
	case "2":
		command = "grade"
	case "3":
		command = "bench"
	case "4":
		command, rest = "bench", append([]string{"--micro"}, rest...)
	default:
		return nil, errors.New("--mode must be 1 (a file), 2 (a folder), 3 (a benchmark) or 4 (a microbenchmark)")
	}
	line := []string{command}
	if command == "grade" {
		line = slices.Concat(line, g.kept("--lang"), g.kept("--ai-hints"))
	}
	if command == "bench" {
		rest = without(rest, notGrading)
		for _, name := range []string{"--repeats", "--number"} {
			if g.has(name) {
				line = append(line, name+"="+g[name])
			}
		}
	}
	if line = append(line, rest...); path != "" {
		line = append(line, "--", path)
	}
	return line, nil
}

func without(args, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return slices.Contains(unwanted, arg) })
}
